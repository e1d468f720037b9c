#pragma once

#include <QObject>

namespace tw {

/// Tells whoever waits for a preview, a mail or an export what is being read for it.
class Progress : public QObject {
    Q_OBJECT

signals:
    void changed(const QString& text);
};

} // namespace tw
