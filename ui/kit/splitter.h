#pragma once

#include <QSettings>
#include <QSplitter>

namespace tw {

/// Two panes whose sizes are remembered between runs.
class Splitter : public QSplitter {
    Q_OBJECT

public:
    Splitter(QSettings& settings, const QString& name, Qt::Orientation orientation = Qt::Horizontal);

    /// Adds the two panes. The one with the larger default size grows with the window.
    Splitter* withPanes(QWidget* first, QWidget* second, const QList<int>& usualSizes);

private:
    QSettings& m_settings;
    QString m_key;
};

} // namespace tw
