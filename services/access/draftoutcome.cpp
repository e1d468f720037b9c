#include "services/access/draftoutcome.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"

namespace tw {
namespace {

AccessModel::Item itemAbout(const AccessModel::Item& holder, const QString& scope) {
    return scope == ownScope
               ? holder
               : AccessModel::Item{
                     .id = "new", .kind = kindInScope(scope, holder.kind), .parent = holder.id, .owner = holder.owner};
}

AccessModel modelWith(AccessModel model, const AccessModel::Item& holder, const QString& scope, const Rules& rules) {
    model.rules[holder.id] = std::make_shared<const Rules>(rules);
    if (scope != ownScope) {
        const AccessModel::Item item = itemAbout(holder, scope);
        model.addItem(item);
        model.rules[item.id] = std::make_shared<const Rules>(copyScope(rules, scope));
    }
    return model;
}

} // namespace

DraftOutcome::DraftOutcome(const RuleDraft& draft, qsizetype holder, const QString& scope) {
    const RuleDraft::Holder& edited = draft.holders()[holder];
    m_item = itemAbout(edited.item, scope);
    m_after = modelWith(draft.model(), edited.item, scope, edited.after);
    const AccessModel before = modelWith(draft.model(), edited.item, scope, edited.before);
    UserSet able;
    for (const Capability& capability : capabilitiesOf(m_item.kind)) {
        const Audience was = Evaluator(before, capability.name).audienceOf(m_item);
        const Audience is = Evaluator(m_after, capability.name).audienceOf(m_item);
        m_explainers.emplace_back(m_after, capability.name);
        m_changed << ((is.allowed - was.allowed) | (was.allowed - is.allowed));
        m_gainers |= is.allowed - was.allowed;
        m_losers |= was.allowed - is.allowed;
        m_isUnsure = m_isUnsure || (was.unknown | is.unknown).count() > 0;
        able |= is.allowed | is.unknown;
    }
    const UserSet changed = m_gainers | m_losers;
    for (const UserSet& some : {changed, able - changed}) {
        for (qsizetype user = 0; user < m_after.users.size(); ++user) {
            if (some.contains(user)) {
                m_people << user;
            }
        }
    }
}

QString DraftOutcome::summary() const {
    const int gains = int(m_gainers.count());
    const int losses = int(m_losers.count());
    return joinSentences({gains > 0 ? Tr::tr("%Ln person(people) would gain access.", nullptr, gains) : QString(),
                          losses > 0 ? Tr::tr("%Ln person(people) would lose access.", nullptr, losses) : QString(),
                          gains + losses == 0 && !m_isUnsure ? Tr::tr("Nobody's access changes here.") : QString(),
                          m_isUnsure ? Tr::tr("The effect on some people is not known.") : QString()});
}

} // namespace tw
