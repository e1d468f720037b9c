#include "ui/features/people/teamform.h"

#include "services/access/pattern.h"
#include "services/cache/builtinitems.h"
#include "services/operations/catalog/catalog.h"
#include "ui/forms/itempicker.h"
#include "ui/forms/itemspicker.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"
#include "ui/plans/planform.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QScrollArea>

namespace tw {
namespace {

/// A row for each group of the pattern: whether a new group takes its place, that group's name, and who joins it.
class GroupRows : public QWidget {
public:
    GroupRows(OpenSite& site, QLineEdit* teamName) : m_site(site), m_teamName(teamName), m_layout(column(this, {})) {
        connect(teamName, &QLineEdit::textChanged, this, &GroupRows::proposeNames);
        showGroups({}, {}, {});
    }

    void setPattern(const Record& pattern) {
        m_pattern = pattern;
        m_site.read(
            this,
            [id = pattern.id()](Database& database) {
                return std::pair(groupsOfPattern(database, id), allUsersId(database));
            },
            [this, pattern](const std::pair<QList<Record>, QString>& found) {
                if (pattern.id() == m_pattern.id()) {
                    showGroups(pattern, found.first, found.second);
                }
            });
    }

    Inputs addedTo(Inputs inputs) const {
        QStringList swaps;
        QStringList joiners;
        for (const GroupRow& each : m_rows) {
            if (!each.isReplaced->isChecked()) {
                continue;
            }
            const QString name = each.name->text().trimmed();
            if (name.isEmpty()) {
                throw Error(
                    Fault::BadInput,
                    Tr::tr("Name the group that takes the place of %1, or untick it.").arg(inQuotes(each.old.name())));
            }
            pickedIn(each.people->picker(), Tr::tr("The members of %1").arg(inQuotes(name)));
            swaps << each.old.id() + '=' + name;
            if (!each.people->items().isEmpty()) {
                joiners << name + '=' + idsOf(each.people->items()).join(',');
            }
        }
        return inputs.set(input::groupSwaps, swaps).set(input::joiners, joiners);
    }

private:
    struct GroupRow {
        Record old;
        QCheckBox* isReplaced;
        QLineEdit* name;
        ItemsPicker* people;
    };

    void showGroups(const Record& pattern, const QList<Record>& groups, const QString& everybody) {
        m_rows.clear();
        delete m_grid;
        auto* grid = new QGridLayout;
        grid->setContentsMargins({});
        grid->setColumnStretch(1, 2);
        grid->setColumnStretch(2, 3);
        if (groups.isEmpty()) {
            grid->addWidget(plainLabel(pattern.isNull()
                                           ? Tr::tr("Choose the pattern first.")
                                           : Tr::tr("No synced permission rule of this project names a group."),
                                       "muted"),
                            0, 0, 1, 3);
        } else {
            grid->addWidget(plainLabel(Tr::tr("Replace"), "muted"), 0, 0);
            grid->addWidget(plainLabel(Tr::tr("With the group"), "muted"), 0, 1);
            grid->addWidget(plainLabel(Tr::tr("Whose members are"), "muted"), 0, 2);
        }
        for (const Record& group : groups) {
            addRow(*grid, group, group.id() != everybody && group.name().contains(pattern.name(), Qt::CaseInsensitive));
        }
        grid->setRowStretch(grid->rowCount(), 1);
        auto* area = new QScrollArea;
        area->setFrameShape(QFrame::NoFrame);
        area->setWidgetResizable(true);
        area->setWidget(panel(grid));
        area->setFixedHeight(15 * fontMetrics().height());
        m_layout->addWidget(m_grid = area);
        proposeNames();
    }

    void addRow(QGridLayout& grid, const Record& group, bool isTheTeams) {
        const QString number = QString::number(m_rows.size());
        const GroupRow& added =
            m_rows.emplace_back(GroupRow{group, new QCheckBox(withoutMnemonics(shortened(group.name(), 28))),
                                         lineEdit("newGroup" + number), new ItemsPicker(m_site, {Kind::User})});
        added.isReplaced->setObjectName("replace" + number);
        added.isReplaced->setChecked(isTheTeams);
        added.name->setAccessibleName(Tr::tr("The group in place of %1").arg(group.name()));
        added.people->picker().setObjectName("members" + number);
        const int line = int(m_rows.size());
        grid.addWidget(added.isReplaced, line, 0, Qt::AlignTop);
        added.isReplaced->setMinimumHeight(added.name->sizeHint().height());
        for (QWidget* field : QList<QWidget*>{added.name, added.people}) {
            field->setEnabled(isTheTeams);
            connect(added.isReplaced, &QCheckBox::toggled, field, &QWidget::setEnabled);
            grid.addWidget(field, line, field == added.name ? 1 : 2, Qt::AlignTop);
        }
    }

    void proposeNames() {
        const QString team = m_teamName->text().trimmed();
        for (const GroupRow& each : std::as_const(m_rows)) {
            if (!each.name->isModified()) {
                each.name->setText(team.isEmpty() ? QString()
                                                  : proposedGroupName(each.old.name(), m_pattern.name(), team));
            }
        }
    }

    OpenSite& m_site;
    QLineEdit* m_teamName;
    QVBoxLayout* m_layout;
    QWidget* m_grid = nullptr;
    Record m_pattern;
    QList<GroupRow> m_rows;
};

} // namespace

void openTeamForm(OpenSite& site, QWidget* parent, const QList<Record>& selected) {
    auto* form = new PlanForm(site, Tr::tr("Set up a new team"), parent);
    form->setMinimumWidth(820);
    setManualPage(form, "projects.md#set-up-a-new-team");
    const auto pattern = form->addOptionalItem("pattern", Tr::tr("Pattern"), {Kind::Project},
                                               Tr::tr("The project to copy, without its content"));
    const auto name = form->addText("name", Tr::tr("New name"));
    const auto home = form->addOptionalItem("parent", Tr::tr("In the project"), {Kind::Project},
                                            Tr::tr("Optional: by default, beside the pattern"));
    const auto topLevel = form->addFlag("topLevel", Tr::tr("Put it at the top level instead"));
    auto* groups = new GroupRows(site, form->findChild<QLineEdit*>("name"));
    form->addField("groups", Tr::tr("Groups"), groups);
    const auto outside =
        form->addFlag("outsideRules", Tr::tr("Also give the new groups the old ones' permissions on shared content"));
    const auto withoutUsers = form->addFlag(
        "withoutUsers", Tr::tr("Leave out what the pattern allows to individual users, such as its project leaders"));
    form->addPath("file", Tr::tr("People from a file"), {}, Tr::tr("Tables (*.csv *.tsv *.txt *.xlsx)"));
    auto* file = form->findChild<QLineEdit*>("file");
    file->setPlaceholderText(Tr::tr("Optional: as for Import users, so it can add people to the site"));
    form->addNote(Tr::tr("The copy gets the pattern's nested projects, locks, permissions and defaults. A group that "
                         "is not ticked has the same permissions in the copy as in the pattern."));

    auto* picker = form->findChild<ItemPicker*>("pattern");
    QObject::connect(picker, &ItemPicker::picked, groups, [groups, picker] { groups->setPattern(picker->item()); });
    if (!selected.isEmpty()) {
        picker->setItem(selected.first());
        groups->setPattern(selected.first());
        form->findChild<QLineEdit*>("name")->setFocus();
    }
    form->openWith(catalog()["project copy"], [=] {
        if (pattern().isNull() || name().trimmed().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("Choose the project to copy, and give the copy a name."));
        }
        Inputs inputs = groups->addedTo(Inputs()
                                            .set(input::subject, asPicked(pattern()))
                                            .set(input::newName, name())
                                            .set(input::parent, asPicked(home()))
                                            .set(input::topLevel, topLevel())
                                            .set(input::outsideRules, outside())
                                            .set(input::withoutUsers, withoutUsers()));
        return file->text().trimmed().isEmpty()
                   ? inputs
                   : inputs.set(input::membersFile, QDir::fromNativeSeparators(file->text().trimmed()));
    });
}

} // namespace tw
