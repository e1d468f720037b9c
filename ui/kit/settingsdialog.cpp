#include "ui/kit/settingsdialog.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/commanddialog.h"
#include "ui/kit/manual.h"

#include <QStackedWidget>

namespace tw {

SettingsPage::SettingsPage() : SettingsPage(makeFormLayout()) {}

SettingsPage::SettingsPage(QFormLayout* form) : Fields(form) {
    form->setContentsMargins(0, 6, 0, 0);
    setLayout(form);
}

QList<SettingsPages::Tab> SettingsPages::tabs() const {
    QList<Tab> all;
    for (const Entry& entry : m_entries) {
        all << (entry.owner ? QList<Tab>{entry.tab} : QList<Tab>());
    }
    return all;
}

void SettingsPages::add(QObject* owner, const Tab& tab, const std::function<SettingsPage*()>& make) {
    m_entries.append({owner, tab, make});
}

void SettingsPages::open(QWidget* parent, const QString& id) {
    m_entries.removeIf([](const Entry& entry) { return entry.owner.isNull(); });
    auto* dialog = new Dialog(Tr::tr("Settings"), Tr::tr("Save"), parent);
    setManualPage(dialog, "window.md#settings");
    QTabBar* tabs = tabBar("settingsTabs", Tr::tr("Settings"));
    auto* stack = new QStackedWidget;
    dialog->body().addWidget(panel(row({tabs, nullptr}), "header"));
    dialog->body().addWidget(stack, 1);
    QList<SettingsPage*> pages;
    for (const Entry& entry : std::as_const(m_entries)) {
        stack->addWidget(pages.emplace_back(entry.make()));
        tabs->addTab(entry.tab.title);
        tabs->setCurrentIndex(entry.tab.id == id ? tabs->count() - 1 : tabs->currentIndex());
        QObject::connect(entry.owner, &QObject::destroyed, dialog, &QDialog::reject);
    }
    stack->setCurrentIndex(tabs->currentIndex());
    QObject::connect(tabs, &QTabBar::currentChanged, stack, &QStackedWidget::setCurrentIndex);

    offerCommands(*dialog, [pages, tabs] {
        QList<CommandLine> commands = pages[tabs->currentIndex()]->commands();
        if (commands.isEmpty()) {
            throw Error(Fault::BadInput,
                        Tr::tr("These settings apply only to the window, so there is no command for them."));
        }
        return commands;
    });
    dialog->onClick(&dialog->mainButton(), [dialog, pages, tabs] {
        // Bring each tab to the front first, so that one that throws is the one on show.
        for (int index = 0; index < pages.size(); ++index) {
            tabs->setCurrentIndex(index);
            pages[index]->save();
        }
        dialog->accept();
    });
    dialog->enlarge({760, pages.size() > 1 ? 640 : 300});
    tabs->setFocus();
    dialog->open();
}

} // namespace tw
