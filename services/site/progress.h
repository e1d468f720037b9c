#pragma once

#include <QObject>

namespace tw {

/// Reports what is being read from Tableau while the user waits for a preview, a mail or an export.
class Progress : public QObject {
    Q_OBJECT

signals:
    void changed(const QString& text);
};

} // namespace tw
