#pragma once

#include "models/reloader.h"
#include "ui/frame/shell.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>

namespace tw {

/// Finds any item or action as it is typed.
class Palette : public QDialog {
    Q_OBJECT
public:
    Palette(Shell& shell, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showResults(const QString& text, const QList<Record>& records);
    void addResult(const QIcon& icon, const QString& text, const QString& note, std::function<void()> run);
    void runCurrent();

    Shell& m_shell;
    QLineEdit* m_input;
    QListWidget* m_results;
    QList<std::function<void()>> m_runs;
    QString m_shownText;
    bool m_runWhenShown = false;
    Reloader m_reloader;
};

} // namespace tw
