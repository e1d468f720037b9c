#include "ui/features/sites/promoteform.h"

#include "services/operations/promotion/promote.h"
#include "services/transfer/serverdocument.h"
#include "ui/kit/manual.h"
#include "ui/plans/planform.h"

namespace tw {
namespace {

QList<CommandLine> promoteCommands(const KnownSite& from, const Promotion& what) {
    QList<CommandLine> lines;
    // Data sources first, since the workbooks may read them.
    for (const Kind kind : {Kind::Datasource, Kind::Workbook}) {
        CommandLine line{
            "promote", {kindName(kind)}, {{"--project", what.project.id()}, {"--from", from.profile.name}}};
        line.addFlag("--overwrite", what.overwrite);
        for (const QString& hosts : what.hostMaps) {
            line.addOption("--map-host", hosts);
        }
        for (const Record& item : what.items) {
            line.arguments << (item.kind() == kind ? QStringList{item.id()} : QStringList());
        }
        if (line.arguments.size() > 1) {
            lines << line;
        }
    }
    return lines;
}

Task<Plan> planFrom(Site* target, Sites sites, KnownSite from, Promotion what, std::stop_token stop) {
    from.profile.connection.readOnly = true;
    const std::shared_ptr<Site> source = co_await sites.connect(from, stop);
    Plan plan = co_await planPromotion(target, source.get(), what, stop);
    plan.commands = promoteCommands(from, what);
    co_return plan;
}

void askHow(OpenSite& target, QWidget* parent, const Sites& sites, const KnownSite& from, const QList<Record>& items) {
    if (!target.isWritable()) {
        target.report(Tone::Warning, Tr::tr("This profile is read-only, so nothing can be promoted to it."));
        return;
    }
    auto* form = new PlanForm(target, Tr::tr("Promote %1 from %2").arg(namesOf(items), from.profile.name), parent);
    setManualPage(form, "sites.md");
    const auto project = form->addItem("project", Tr::tr("Project"), {Kind::Project});
    const auto hosts = form->addLines("hosts", Tr::tr("Database hosts"), Tr::tr("test-db=live-db, one on each line"));
    const auto overwrite = form->addFlag("overwrite", Tr::tr("Overwrite those of the same name"));
    const auto passwords = form->addFlag("passwords", Tr::tr("Ask for the passwords that cannot come along"), true);
    form->addNote(
        Tr::tr("Published sources that this site lacks come too. Nothing changes on %1.").arg(from.profile.name));
    form->openWith([=, &target]() -> PlanDialog::Planner {
        const Promotion what{items,       from.profile.name, project(),
                             overwrite(), hosts(),           [wanted = passwords()](const Login&) { return wanted; }};
        return [=, &target](const std::stop_token& stop) { return planFrom(&target, sites, from, what, stop); };
    });
}

void askWhere(OpenSite& open, const Sites& sites, QList<KnownSite> others, const QList<Record>& items,
              QWidget* parent) {
    const KnownSite from = knownSiteOf(open);
    others.removeAll(from);
    if (others.isEmpty()) {
        open.report(Tone::Warning, Tr::tr("There is no other site yet. Add one from the Site menu."));
        return;
    }
    QList<Choice> choices;
    for (const KnownSite& site : std::as_const(others)) {
        choices.append({QString::number(choices.size()), site.profile.name});
    }
    auto* form = new FormDialog(Tr::tr("Promote %1").arg(namesOf(items)), parent, Tr::tr("Go there…"));
    setManualPage(form, "sites.md");
    const auto chosen = form->addChoice("site", Tr::tr("To the site"), choices);
    form->addNote(Tr::tr("The window goes to that site, where the plan is previewed, applied and undone."));
    form->openToRun([=] { promoteTo(sites, from, items, others[chosen().toInt()]); });
}

} // namespace

void promoteTo(const Sites& sites, const KnownSite& from, const QList<Record>& items, const KnownSite& to) {
    sites.open(to, [=](OpenSite& target, Navigator&, QWidget* parent) { askHow(target, parent, sites, from, items); });
}

void addPromoteAction(OpenSite& site, const Sites& sites, Actions& actions, Selection& selection, QWidget* owner) {
    const auto open = [&site, sites, owner](const QList<Record>& items) {
        site.read(
            owner, [all = sites.all](Database&) { return all(); },
            [=, &site](const QList<KnownSite>& all) { askWhere(site, sites, all, items, owner); });
    };
    actions.add(owner, {.id = "promote",
                        .menu = Menu::Operate,
                        .text = Tr::tr("Promote to another site…"),
                        .icon = "send",
                        .run = [&selection, owner, open] { selection.withRecords(owner, open); },
                        .isEnabled = [&selection] { return selection.isAll(documentKinds); },
                        .contextual = true});
}

} // namespace tw
