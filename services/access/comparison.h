#pragma once

#include "services/access/evaluator.h"

#include <map>

// Comparing access before and after a change, for every capability at once.
namespace tw {

/// The labels of the capabilities of all kinds, each once. The first is View.
const QStringList& capabilityLabels();

/// Who holds each capability on one item, in the order of `capabilityLabels`.
using Standing = std::shared_ptr<const QList<Audience>>;

/// Computes standings, and reuses one result for all items that have the same access. While this object is in use,
/// content may be moved, or given another owner or other rules, provided that every rule list that it has seen stays
/// alive. Projects and users must not change.
class Standings {
public:
    explicit Standings(const AccessModel& model) : m_model(model) {}
    Standing of(const AccessModel::Item& item);
    /// Like `of`, but does not cache the result.
    Standing workOut(const AccessModel::Item& item);

private:
    const AccessModel& m_model;
    std::map<QString, Evaluator> m_evaluators;
    QHash<std::pair<QString, const Rules*>, Standing> m_known;
};

/// Who gains and who loses each capability, in the order of `capabilityLabels`.
struct AccessShift {
    QList<UserSet> gains = QList<UserSet>(capabilityLabels().size());
    QList<UserSet> loses = gains;
    /// The users whose View access is not known.
    UserSet unknown;

    /// `before` and `after` are about the same items, in the same order.
    static AccessShift between(const QList<Standing>& before, const QList<Standing>& after);
    void add(const Standing& before, const Standing& after);
    void add(const AccessShift& other);
};

} // namespace tw
