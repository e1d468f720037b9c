#include "ui/forms/itemspicker.h"

#include "services/cache/pastedusers.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"

#include <QListWidget>
#include <QVBoxLayout>

namespace tw {

ItemsPicker::ItemsPicker(Site& site, const Kinds& kinds)
    : m_picker(new ItemPicker(site, kinds,
                              kinds == Kinds{Kind::User} ? tr("Type part of a name, or paste a list")
                                                         : tr("Type part of a name to add an item"))),
      m_list(new QListWidget), m_problem(wrappedLabel({}, "muted")) {
    m_list->setAccessibleName(tr("Chosen items"));
    m_list->setToolTip(tr("To remove an item from this list, double-click it or press Enter."));
    m_list->setFixedHeight(4 * (fontMetrics().height() + 6));
    m_list->hide();
    m_problem->hide();
    column(this, {m_picker, m_problem, m_list})->setSpacing(4);
    if (kinds == Kinds{Kind::User}) {
        m_picker->setMaxLength(std::numeric_limits<int>::max());
        connect(m_picker, &QLineEdit::textEdited, this,
                [this, &site, length = qsizetype(0)](const QString& text) mutable {
                    // Typing adds one character at a time.
                    const bool isPasted = text.size() > std::exchange(length, text.size()) + 1;
                    m_problem->clear();
                    m_problem->hide();
                    if (isPasted) {
                        length = 0;
                        addPasted(site, text);
                    }
                });
    }
    setFocusProxy(m_picker);
    // Queued, since the picker's completer sets its text after the signal.
    connect(m_picker, &ItemPicker::picked, this, [this] { add({m_picker->item()}); }, Qt::QueuedConnection);
    connect(m_list, &QListWidget::itemActivated, this, [this](QListWidgetItem* row) {
        m_items.removeAt(m_list->row(row));
        delete row;
        m_list->setVisible(!m_items.isEmpty());
    });
}

void ItemsPicker::add(const QList<Record>& items) {
    const QStringList ids = idsOf(m_items);
    const QSet<QString> known(ids.begin(), ids.end());
    for (const Record& item : items) {
        if (!item.isNull() && !known.contains(item.id())) {
            m_items << item;
            m_list->addItem(new QListWidgetItem(itemIcon(item.stream().icon), item.name()));
            m_list->show();
        }
    }
    m_picker->setItem({});
}

void ItemsPicker::addPasted(Site& site, const QString& text) {
    site.launcher().start(
        this, [&site, text](const std::stop_token&) { return site.ask(usersInPastedList, text); },
        [this, text](const PastedUsers& users) {
            // Part of one name is left to the picker's suggestions.
            if (m_picker->text() != text || (users.found.isEmpty() && users.unmatched.size() <= 1)) {
                return;
            }
            add(users.found);
            m_picker->setText(users.unmatched.join("; "));
            m_problem->setText(users.problem());
            m_problem->setVisible(!users.unmatched.isEmpty());
        },
        [this](const Error& error) {
            m_problem->setText(error.message());
            m_problem->show();
        });
}

} // namespace tw
