#pragma once

#include <QCompleter>
#include <QPlainTextEdit>
#include <QStringListModel>

namespace tw {

/// Colours SQL, and completes the names of views and of their columns.
class SqlEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    SqlEditor();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    /// The part of a name that ends at the cursor.
    QString typedName() const;
    void offerNames(bool wasAskedFor);

    QStringListModel m_names;
    QCompleter m_completer{&m_names};
};

} // namespace tw
