#pragma once

#include <QSettings>
#include <QSplitter>

namespace tw {

/// Two panes whose sizes last from one start to the next.
class Splitter : public QSplitter {
    Q_OBJECT

public:
    Splitter(QSettings& settings, const QString& name, Qt::Orientation orientation = Qt::Horizontal);

    /// The larger of the usual sizes is the pane that grows with the window.
    Splitter* withPanes(QWidget* first, QWidget* second, const QList<int>& usualSizes);

private:
    QSettings& m_settings;
    QString m_key;
};

} // namespace tw
