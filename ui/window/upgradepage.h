#pragma once

#include <QWidget>

class QProgressBar;

namespace tw {

/// Shown in place of a site while its cache is being opened. It stays empty unless the cache has to be upgraded.
class UpgradePage : public QWidget {
    Q_OBJECT

public:
    UpgradePage();

    void showProgress(qsizetype done, qsizetype total);

private:
    QProgressBar* m_bar;
    QWidget* m_content;
};

} // namespace tw
