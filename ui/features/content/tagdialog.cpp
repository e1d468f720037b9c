#include "ui/features/content/tagdialog.h"

#include "services/core/text.h"
#include "services/operations/preview/preview.h"
#include "services/operations/tags/tags.h"
#include "ui/kit/manual.h"
#include "ui/plans/plandialog.h"

#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

namespace tw {

TagDialog::TagDialog(OpenSite& site, QList<Record> items, QWidget* parent)
    : Dialog(items.size() == 1 ? tr("Tags of %1").arg(inQuotes(items.first().name()))
                               : Tr::tr("Tags of %Ln item(s)", nullptr, int(items.size())),
             tr("Preview…"), parent),
      m_site(site), m_items(std::move(items)), m_input(lineEdit("newTag", tr("Type a tag and press Enter"))),
      m_tags(new QListWidget) {
    auto* known = new QStringListModel(this);
    site.read(
        this,
        [](Database& database) {
            return textsIn(database, streams({Kind::Workbook, Kind::View, Kind::Datasource, Kind::Flow}), "tags");
        },
        [known](const QStringList& tags) { known->setStringList(tags); });
    auto* completer = new QCompleter(known, this);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    completer->popup()->setObjectName("completions");
    m_input->setCompleter(completer);
    m_input->setAccessibleName(tr("New tag"));
    setManualPage(this, "tagging.md");
    m_tags->setObjectName("tags");
    m_tags->setAccessibleName(tr("Tags"));

    QMap<QString, int> counts;
    for (const Record& item : m_items) {
        for (const QString& tag : item.tags()) {
            ++counts[tag];
        }
    }
    for (const auto& [tag, count] : counts.asKeyValueRange()) {
        const bool onAll = count == m_items.size();
        addTag(tag, onAll ? Qt::Checked : Qt::PartiallyChecked,
               onAll ? QString() : tr("   (on %L1 of %L2)").arg(count).arg(m_items.size()));
    }
    body().addWidget(m_input);
    body().addWidget(m_tags);
    body().addWidget(wrappedLabel(
        m_items.size() == 1 ? tr("Untick a tag to remove it.")
                            : tr("Tick a tag to add it to all the items. Untick it to remove it from all of them."),
        "muted"));
    m_input->setFocus();
    onClick(&mainButton(),
            [this] { PlanDialog::openFor(m_site, this, PlanDialog::plannerOf(enteredPlan()))->thenClose(this); });
    PlanDialog::offerCommands(*this, site, [this] { return commandsOfSteps(enteredPlan().steps); });
    // Queued, because the completer sets the field's text after its signal.
    connect(completer, qOverload<const QString&>(&QCompleter::activated), this, &TagDialog::takeTyped,
            Qt::QueuedConnection);
    connect(m_input, &QLineEdit::returnPressed, this, &TagDialog::takeTyped, Qt::QueuedConnection);
}

void TagDialog::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && !m_input->text().trimmed().isEmpty()) {
        return;
    }
    Dialog::keyPressEvent(event);
}

void TagDialog::addTag(const QString& tag, Qt::CheckState state, const QString& note) {
    auto* item = new QListWidgetItem(tag + note, m_tags);
    item->setData(IdRole, tag);

    item->setFlags(item->flags().setFlag(Qt::ItemIsUserTristate, state == Qt::PartiallyChecked));
    item->setCheckState(state);
}

void TagDialog::takeTyped() {
    const QString tag = m_input->text().trimmed();
    m_input->clear();
    for (int row = 0; row < m_tags->count(); ++row) {
        if (m_tags->item(row)->data(IdRole) == tag) {
            m_tags->item(row)->setCheckState(Qt::Checked);
            return;
        }
    }
    if (!tag.isEmpty()) {
        addTag(tag, Qt::Checked);
        m_tags->scrollToBottom();
    }
}

Plan TagDialog::enteredPlan() {
    takeTyped();
    QStringList wanted;
    QStringList unwanted;
    for (int row = 0; row < m_tags->count(); ++row) {
        if (const QListWidgetItem* item = m_tags->item(row); item->checkState() != Qt::PartiallyChecked) {
            (item->checkState() == Qt::Checked ? wanted : unwanted) << item->data(IdRole).toString();
        }
    }
    const Plan plan = planRetag(m_items, wanted, unwanted);
    if (plan.steps.isEmpty()) {
        throw Error(Fault::BadInput, tr("Nothing would change. Type a new tag, or untick one."));
    }
    return plan;
}

} // namespace tw
