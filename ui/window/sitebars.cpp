#include "ui/window/sitebars.h"

#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/sitemark.h"
#include "ui/kit/theme.h"

#include <QProgressBar>

namespace tw {
namespace {

QWidget* stretch() {
    auto* widget = new QWidget;
    widget->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    return widget;
}

} // namespace

QToolBar* makeToolBar(const Actions& actions, SyncDriver& sync, const Profile& profile, QMenu* profileMenu) {
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});

    auto* profiles = new QToolButton;
    profiles->setObjectName("profiles");
    profiles->setAccessibleName(Tr::tr("Switch site"));
    profiles->setIcon(profile.colour.isEmpty() ? applicationIcon() : siteDot(profile.colour));
    if (!profile.colour.isEmpty()) {
        bar->setStyleSheet(QString("QToolBar { border-bottom: 4px solid %1; }").arg(siteColour(profile.colour).name()));
    }
    profiles->setText(' ' + withoutMnemonics(bar->fontMetrics().elidedText(profile.name, Qt::ElideMiddle, 280)));
    profiles->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    profiles->setPopupMode(QToolButton::InstantPopup);
    profiles->setMenu(profileMenu);
    bar->addWidget(profiles);
    bar->addActions({actions.find("back"), actions.find("forward")});
    bar->addWidget(stretch());

    const QAction* palette = actions.find("palette");
    QPushButton* search = button(
        "search",
        Tr::tr(" Search items, pages and commands (%1)").arg(palette->shortcut().toString(QKeySequence::NativeText)));
    search->setIcon(themeIcon("search"));
    search->setMinimumWidth(400);
    QObject::connect(search, &QPushButton::clicked, palette, &QAction::trigger);
    bar->addWidget(search);
    bar->addWidget(stretch());

    auto* age = new QToolButton;
    age->setObjectName("syncAge");
    age->setIcon(themeIcon("arrow-repeat"));
    age->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    age->setToolTip(Tr::tr("Sync now (F5)"));
    age->setMinimumWidth(160);
    QObject::connect(age, &QToolButton::clicked, actions.find("sync"), &QAction::trigger);
    const auto update = [age, &sync] { age->setText(' ' + (sync.isRunning() ? Tr::tr("Syncing…") : sync.age())); };
    QObject::connect(&sync, &SyncDriver::changed, age, update);
    update();
    bar->addWidget(age);
    return bar;
}

QWidget* makeSyncProgress(const Actions& actions, SyncDriver& sync) {
    QLabel* activity = plainLabel({}, "muted");
    activity->setObjectName("activity");
    auto* progress = new QProgressBar;
    progress->setAccessibleName(Tr::tr("Sync progress"));
    progress->setTextVisible(false);
    progress->setFixedWidth(160);
    QToolButton* cancel = actions.buttonFor("cancelSync");
    QWidget* whole = panel(row({activity, progress, cancel}));
    whole->setMinimumHeight(cancel->sizeHint().height());
    const auto update = [=, &sync] {
        activity->setText(sync.activity());
        progress->setValue(int(sync.fraction() * 100));
        progress->setVisible(sync.isRunning());
        cancel->setVisible(sync.isRunning());
    };
    QObject::connect(&sync, &SyncDriver::changed, whole, update);
    update();
    return whole;
}

} // namespace tw
