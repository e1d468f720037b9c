#include "ui/features/today/nextsteps.h"

#include "services/core/text.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/common/handles.h"
#include "ui/plans/planform.h"
#include "ui/tables/itempage.h"

namespace tw {

QList<NextSteps::Button> NextSteps::of(const AgendaRow& row) const {
    const Concern& concern = row.concern;
    QList<Button> buttons;
    if (m_site.isWritable()) {
        if (row.canPutBack) {
            buttons << plan("put-back", Tr::tr("Put back…"), Inputs().set(input::changeIds, {concern.key}));
        }
        buttons << remediesFor(row);
    }
    buttons << look(row);
    const bool hasOwner =
        !concern.item().isNull() && (contentKinds + Kinds{Kind::Project, Kind::View}).contains(concern.item().kind());
    const bool isAboutItem = concern.type != ConcernType::FollowUp || concern.leftover() == Leftover::Credentials ||
                             concern.leftover() == Leftover::Refresh;
    if (hasOwner && isAboutItem && concern.type != ConcernType::ContentDeleted &&
        (row.alike.isEmpty() || concern.type == ConcernType::OpenedWidely)) {
        buttons << action("tellOwners", Tr::tr("Email the owner…"), {concern.item()});
    }
    return buttons;
}

QList<NextSteps::Button> NextSteps::remediesFor(const AgendaRow& row) const {
    const ItemRef item = row.concern.item();
    switch (row.concern.type) {
    case ConcernType::AdministratorAdded:
        return {action("role", Tr::tr("Change site role…"), {item})};
    case ConcernType::OpenedWidely:
        return {action("editRules", Tr::tr("Edit permissions…"), {item})};
    case ConcernType::OwnerUnlicensed:
        return {action("offboard", Tr::tr("Hand over their content…"), {item})};
    case ConcernType::RefreshFailing:
        return {runAgain(row)};
    case ConcernType::FollowUp:
        return remediesForFollowUp(row);
    default:
        return {};
    }
}

QList<NextSteps::Button> NextSteps::remediesForFollowUp(const AgendaRow& row) const {
    const Concern& concern = row.concern;
    const Inputs stopped = Inputs().set(input::planId, concern.facts["occasion"].toString());
    switch (concern.leftover()) {
    case Leftover::Refresh:
        return {runAgain(row), action("changePassword", Tr::tr("Enter another password…"), {concern.item()})};
    case Leftover::Credentials:
        return {action("changePassword", Tr::tr("Enter the password…"), {concern.item()})};
    case Leftover::Leaver:
        return {action("offboard", Tr::tr("Offboard again…"), {concern.item()})};
    case Leftover::StoppedPlan:
        return {plan("resume", Tr::tr("Resume…"), stopped), plan("undo", Tr::tr("Undo…"), stopped)};
    case Leftover::Campaign:
        return {{"retireFinish", Tr::tr("Finish retiring…"), [this] { m_actions.find("retireFinish")->trigger(); }}};
    case Leftover::Licences:
        return {
            {"reclaimFinish", Tr::tr("Reclaim the licences…"), [this] { m_actions.find("reclaimFinish")->trigger(); }}};
    case Leftover::Deadline:
        break;
    }
    return {};
}

NextSteps::Button NextSteps::look(const AgendaRow& row) const {
    const Concern& concern = row.concern;
    if (concern.type == ConcernType::FollowUp) {
        switch (concern.leftover()) {
        case Leftover::StoppedPlan:
            return link(Tr::tr("See my plans"), {"history"});
        case Leftover::Campaign:
            return link(Tr::tr("See the campaign"), {"retiring"});
        case Leftover::Licences:
            return link(Tr::tr("See who was warned"), {"warned"});
        case Leftover::Deadline:
            return link(Tr::tr("See the messages"), {.page = "messages",
                                                     .scope = {{{"subject"}, Filter::Test::Equals, concern.name}},
                                                     .scopeLabel = concern.name});
        default:
            break;
        }
    }
    switch (concern.type) {
    case ConcernType::ContentDeleted:
        return link(Tr::tr("Find it in Deleted items"), {"deleted"});
    case ConcernType::RefreshFailing:
        return link(Tr::tr("See the failures"), {"failures"});
    case ConcernType::Finding:
        return link(Tr::tr("Open the audit"), {"audits", concern.id});
    case ConcernType::Changes:
        return link(Tr::tr("See the changes"), {"changes", "others"});
    case ConcernType::OpenedWidely:
        return link(Tr::tr("Who can see it"), {itemPageId, "access", concern.item()});
    default:
        return link(Tr::tr("Open"), {.page = itemPageId, .item = concern.item()});
    }
}

NextSteps::Button NextSteps::runAgain(const AgendaRow& row) const {
    // Flows are run and extracts are refreshed, which are two actions. The others have their turn when these are
    // mended.
    const bool areFlows = row.concern.item().kind() == Kind::Flow;
    QList<ItemRef> items;
    for (const Concern& each : QList{row.concern} + row.alike) {
        if ((each.item().kind() == Kind::Flow) == areFlows) {
            items << each.item();
        }
    }
    return action(areFlows ? "run" : "refresh", Tr::tr("Run again…"), items);
}

NextSteps::Button NextSteps::action(const QString& id, const QString& text, const QList<ItemRef>& items) const {
    const auto trigger = [this, id] {
        if (QAction* found = m_actions.find(id); found->isEnabled()) {
            found->trigger();
        } else {
            m_site.report(Tone::Warning, Tr::tr("“%1” does not apply to this item any more.").arg(found->text()));
        }
        m_selection.clearFrom(m_parent);
    };
    return {id, text, [this, items, trigger] {
                m_selection.setItems(m_parent, items);
                m_selection.whenKnown(m_parent, [this, trigger] {
                    if (m_selection.source() == m_parent) {
                        trigger();
                    }
                });
            }};
}

NextSteps::Button NextSteps::plan(const QString& command, const QString& text, const Inputs& inputs) const {
    return {command, text, [this, command, inputs] {
                PlanDialog::openFor(m_site, m_parent, plannerFor(m_site, catalog()[command], inputs));
            }};
}

NextSteps::Button NextSteps::link(const QString& text, const Location& location) const {
    return {"look", text, [this, location] { m_navigator.go(location); }};
}

} // namespace tw
