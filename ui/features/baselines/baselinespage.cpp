#include "ui/features/baselines/baselinespage.h"

#include "services/baselines/takebaseline.h"
#include "services/core/text.h"
#include "ui/forms/comparisondialog.h"
#include "ui/forms/taskdialog.h"
#include "ui/kit/formdialog.h"
#include "ui/plans/rowbuttons.h"

namespace tw {
namespace {

void askToTakeBaseline(OpenSite& site, QWidget* owner, const QList<Record>& items) {
    auto* form = new FormDialog(Tr::tr("Take a baseline of %1").arg(namesOf(items)), owner, Tr::tr("Take"));
    const auto name = form->addText("name", Tr::tr("Name"), {}, Tr::tr("Such as Before the migration"));
    const auto field = form->addText("field", Tr::tr("Filter field"), {}, Tr::tr("Optional, such as Year"));
    const auto value = form->addText("value", Tr::tr("Filter value"), {}, Tr::tr("Optional, such as 2025"));
    form->addNote(Tr::tr("Tabwarden keeps the data of each view, as you see it, on this computer. Compare it later "
                         "under Content > Baselines."));
    const auto wish = [=] {
        if (name().trimmed().isEmpty() || field().trimmed().isEmpty() != value().trimmed().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("Give the baseline a name. A filter needs both a field and a value."));
        }
        return BaselineWish{name().trimmed(), items,
                            value().trimmed().isEmpty() ? QList<ViewFilter>()
                                                        : QList<ViewFilter>{{field().trimmed(), value()}}};
    };
    form->openToRun(
        [&site, owner, wish] {
            TaskDialog::run(site, owner, Tr::tr("Taking the baseline %1").arg(inQuotes(wish().name)), {},
                            [&site, wished = wish()](const OnProgress& onProgress, const std::stop_token& stop) {
                                return takeBaseline(&site, wished, onProgress, stop);
                            });
        },
        [&site, wish, items] {
            const auto workbooks = std::ranges::count(items, Kind::Workbook, &Record::kind);
            if (workbooks > 0 && workbooks < items.size()) {
                throw Error(Fault::BadInput,
                            Tr::tr("One command takes either views or workbooks. Select only one of the two."));
            }
            CommandLine line{"baseline take", QStringList{wish().name} + idsOf(items)};
            for (const ViewFilter& filter : wish().filters) {
                line.addOption("--filter", filter.field + '=' + filter.value);
            }
            return site.withProfile({line.addFlag("--workbooks", workbooks > 0)});
        });
}

void openComparison(OpenSite& site, QWidget* parent, const CompareWish& wish) {
    auto* dialog = new ComparisonDialog(site, Tr::tr("Compare with %1").arg(inQuotes(wish.baseline.name)), parent);
    dialog->open();
    dialog->compare(wish);
}

} // namespace

BaselinesPage::BaselinesPage(OpenSite& site, Sites sites, Tables& tables)
    : m_site(site), m_sites(std::move(sites)), m_list(tables.report(tr("Baselines"))) {
    column(this, {m_list});
    setFocusProxy(m_list);
    forNamedRow(m_list->footer().addButton("compareBaseline", tr("Compare…"), "arrow-left-right"), &m_list->table(),
                [this](const QString& name) {
                    m_site.read(
                        this, [all = m_sites.all](Database&) { return all(); },
                        [this, name](const QList<KnownSite>& known) { askHowToCompare(name, known); });
                });
    forNamedRow(m_list->footer().addButton("removeBaseline", tr("Remove…"), "trash"), &m_list->table(),
                [this](const QString& name) {
                    confirm(this, tr("Delete the baseline %1 and its data from this computer?").arg(inQuotes(name)),
                            tr("Delete"), [this, name] { remove(name); });
                });
}

void BaselinesPage::showEvent(QShowEvent* /*event*/) {
    reload();
}

void BaselinesPage::reload() {
    m_list->replaceSource([store = BaselineStore(m_site.cache().path())](Database&) { return store.list(); });
}

void BaselinesPage::remove(const QString& name) {
    m_site.read(
        this, [store = BaselineStore(m_site.cache().path()), name](Database&) { store.remove(name); },
        [this] { reload(); });
}

void BaselinesPage::askHowToCompare(const QString& name, const QList<KnownSite>& known) {
    QList<KnownSite> sites = known;
    sites.removeAll(knownSiteOf(m_site));
    sites.prepend(knownSiteOf(m_site));
    QList<Choice> choices;
    for (const KnownSite& site : std::as_const(sites)) {
        choices.append({QString::number(choices.size()), site.profile.name});
    }
    auto* form = new FormDialog(tr("Compare with %1").arg(inQuotes(name)), this, tr("Compare"));
    const auto where = form->addChoice("site", tr("Read the views on"), choices, "0");
    const auto tolerance = form->addText("tolerance", tr("Tolerance"), {}, tr("Optional, such as 0.5 or 1%"));
    const auto ignored = form->addText("ignored", tr("Columns to ignore"), {}, tr("Optional, with ; between them"));
    form->addNote(tr("On another site, each view is found by its project, workbook and name."));
    const auto rules = [=] {
        QStringList columns = ignored().split(';', Qt::SkipEmptyParts);
        std::ranges::transform(columns, columns.begin(), [](const QString& each) { return each.trimmed(); });
        return CompareRules{Tolerance::parse(tolerance().trimmed().isEmpty() ? "0" : tolerance()), columns};
    };
    form->openToRun(
        [=, this] {
            const int index = where().toInt();
            const CompareWish wish{BaselineStore(m_site.cache().path()).named(name), rules(), index > 0};
            if (index == 0) {
                openComparison(m_site, this, wish);
            } else {
                m_sites.open(sites[index], [wish](OpenSite& other, Navigator&, QWidget* parent) {
                    openComparison(other, parent, wish);
                });
            }
        },
        [=, this] {
            const int index = where().toInt();
            CommandLine line = CommandLine{"baseline compare", {name}}.addOption("--tolerance", tolerance().trimmed());
            for (const QString& each : rules().ignored) {
                line.addOption("--ignore", each);
            }
            return index == 0 ? m_site.withProfile({line})
                              : QList{line.addOption("--from", m_site.profile().name)
                                          .addOption("--profile", sites[index].profile.name)};
        });
}

void addBaselineActions(OpenSite& site, Actions& actions, Selection& selection, QWidget* owner) {
    const auto ask = [&site, owner](const QList<Record>& items) { askToTakeBaseline(site, owner, items); };
    actions.add(owner,
                {.id = "takeBaseline",
                 .menu = Menu::Share,
                 .text = Tr::tr("Take a baseline…"),
                 .icon = "clipboard-check",
                 .run = [&selection, owner, ask] { selection.withRecords(owner, ask); },
                 .isEnabled = [&selection] { return selection.isAll({Kind::View, Kind::Workbook}); },
                 .contextual = true,
                 .needs = {Kind::Workbook, Kind::View},
                 .about = Tr::tr(
                     "Keep the numbers in views, to prove later that a migration or an upgrade did not change them")});
}

} // namespace tw
