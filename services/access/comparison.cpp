#include "services/access/comparison.h"

#include "services/access/capabilities.h"

namespace tw {

const QStringList& capabilityLabels() {
    static const QStringList labels = [] {
        QStringList all;
        for (const Kind kind : contentKinds + Kinds{Kind::Project}) {
            std::ranges::transform(capabilitiesOf(kind), std::back_inserter(all), &Capability::label);
        }
        all.removeDuplicates();
        return all;
    }();
    return labels;
}

Standing Standings::of(const AccessModel::Item& item) {
    Standing& known = m_known[likenessOf(m_model, item)];
    if (!known) {
        known = workOut(item);
    }
    return known;
}

Standing Standings::workOut(const AccessModel::Item& item) {
    QList<Audience> audiences(capabilityLabels().size());
    for (const Capability& capability : capabilitiesOf(item.kind)) {
        Evaluator& evaluator = m_evaluators.try_emplace(capability.name, m_model, capability.name).first->second;
        audiences[capabilityLabels().indexOf(capability.label)] = evaluator.workOutAudience(item);
    }
    return std::make_shared<QList<Audience>>(std::move(audiences));
}

AccessShift AccessShift::between(const QList<Standing>& before, const QList<Standing>& after) {
    AccessShift shift;
    QSet<std::pair<const void*, const void*>> compared;
    for (qsizetype item = 0; item < before.size(); ++item) {
        const qsizetype earlier = compared.size();
        compared.insert({before[item].get(), after[item].get()});
        if (compared.size() > earlier) {
            shift.add(before[item], after[item]);
        }
    }
    return shift;
}

void AccessShift::add(const Standing& before, const Standing& after) {
    unknown |= before->first().unknown | after->first().unknown;
    for (qsizetype capability = 0; capability < gains.size(); ++capability) {
        const Audience& was = before->at(capability);
        const Audience& is = after->at(capability);
        if (was.allowed != is.allowed) {
            const UserSet either = was.unknown | is.unknown;
            gains[capability] |= is.allowed - was.allowed - either;
            loses[capability] |= was.allowed - is.allowed - either;
        }
    }
}

void AccessShift::add(const AccessShift& other) {
    unknown |= other.unknown;
    for (qsizetype capability = 0; capability < gains.size(); ++capability) {
        gains[capability] |= other.gains[capability];
        loses[capability] |= other.loses[capability];
    }
}

} // namespace tw
