#include "ui/window/upgradepage.h"

#include "ui/kit/basics.h"

#include <QLabel>
#include <QProgressBar>
#include <QVBoxLayout>

namespace tw {

UpgradePage::UpgradePage() : m_bar(new QProgressBar) {
    m_bar->setObjectName("upgradeProgress");
    m_bar->setAccessibleName(tr("Upgrading the cache"));
    m_bar->setFixedWidth(320);
    m_bar->setTextVisible(false);
    auto* layout = new QVBoxLayout;
    layout->setSpacing(12);
    layout->addStretch(2);
    const QList<QWidget*> parts{plainLabel(tr("Upgrading the cache for this version"), "heading"), m_bar,
                                plainLabel(tr("This happens only once. If you quit now, no data is lost."), "muted")};
    for (QWidget* part : parts) {
        layout->addWidget(part, 0, Qt::AlignHCenter);
    }
    layout->addStretch(3);
    m_content = panel(layout, "sheet");
    column(this, {m_content});
    m_content->hide();
}

void UpgradePage::showProgress(qsizetype done, qsizetype total) {
    m_bar->setRange(0, int(total));
    m_bar->setValue(int(done));
    m_content->show();
}

} // namespace tw
