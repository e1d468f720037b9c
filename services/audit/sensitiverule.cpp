#include "services/access/rulelists.h"
#include "services/access/verdict.h"
#include "services/audit/inspection.h"
#include "services/core/text.h"
#include "services/stewardship/sensitive.h"

namespace tw {
namespace {

struct WideAudience {
    /// Sentences about the rules that let many people view the item.
    QStringList sentences;
    bool isDoubtful = false;
};

/// Finds the rules that allow View to All Users, Guest or a large group.
class WideRuleFinder {
public:
    /// On a small site, a group of all its users counts as large.
    WideRuleFinder(const AccessModel& model, int largeGroup, bool knowsUsers)
        : m_model(model), m_largeGroup(knowsUsers ? std::min<qsizetype>(largeGroup, model.users.size()) : largeGroup),
          m_knowsUsers(knowsUsers) {}

    /// A workbook is also seen through those of its views that have permissions of their own.
    WideAudience of(const QString& id) {
        WideAudience audience;
        for (const AccessModel::Item* item : m_model.within(id)) {
            const AccessModel::Source source = m_model.sourceOf(*item);
            const Rules* rules = m_model.rules.value(source.holder).get();
            if (source.personal || rules == nullptr) {
                audience.isDoubtful = audience.isDoubtful || !source.personal;
                continue;
            }
            const auto& [names, isDoubtful] = granteesIn(rules, source.scope);
            audience.isDoubtful = audience.isDoubtful || isDoubtful;
            if (!names.isEmpty() && audience.sentences.isEmpty()) {
                audience.sentences << Tr::tr("View is allowed to %1 on %2.")
                                          .arg(names.join(", "), item->id == id
                                                                     ? sourcePhrase(m_model, *item)
                                                                     : Tr::tr("its view %1").arg(inQuotes(item->name)));
            }
        }
        return audience;
    }

private:
    /// The names of the wide grantees, and whether a group whose members are not all known could be one.
    const std::pair<QStringList, bool>& granteesIn(const Rules* rules, const QString& scope) {
        if (!m_known.contains({rules, scope})) {
            auto& [names, isDoubtful] = m_known[{rules, scope}];
            const Rules own = copyScope(*rules, scope);
            const Rules open = openRules(m_model, own);
            for (const RuleKey& key : own.keys("Allow")) {
                if (key.capability != u"Read" || (key.granteeKind == u"user" && !open.contains(key))) {
                    continue;
                }
                const std::optional<UserSet> people = peopleOf(m_model, key.granteeId);
                const qsizetype count = people ? people->count() : m_model.groups.value(key.granteeId).members.count();
                if (open.contains(key)) {
                    names << m_model.nameOf(key.granteeId);
                } else if (count >= m_largeGroup) {
                    names << Tr::tr("%1 (members: %L2)").arg(m_model.nameOf(key.granteeId)).arg(count);
                } else {
                    isDoubtful = isDoubtful || !people || !m_knowsUsers;
                }
            }
        }
        return m_known[{rules, scope}];
    }

    const AccessModel& m_model;
    qsizetype m_largeGroup;
    bool m_knowsUsers;
    QHash<std::pair<const Rules*, QString>, std::pair<QStringList, bool>> m_known;
};

} // namespace

void findExposedSensitiveData(Inspection& site, const SensitiveClasses& classes) {
    const SensitiveData data = traceSensitiveData(site.database(), classes);
    site.alsoReads(contentKinds + Kinds{Kind::Project, Kind::LineageNode, Kind::Label});
    site.remark(data.idlePatterns);
    if (data.incomplete) {
        site.doubt(data.caveat);
    }
    if (data.exposed.isEmpty() && data.unindexed.isEmpty()) {
        return;
    }
    const bool knowsUsers = site.canRelyOn({Kind::User});
    site.canRelyOn({Kind::Group, Kind::GroupUser});
    QHash<QString, QStringList> holdings;
    for (const ExposedItem& each : data.exposed) {
        const QString wording = each.certainty == Certainty::Possible
                                    ? Tr::tr("It may hold data of the class %1, from %2, through custom SQL or a flow.")
                                    : Tr::tr("It holds data of the class %1, from %2.");
        holdings[each.item.id] << wording.arg(inQuotes(each.className), someOf(each.columns, 3));
    }
    for (const ItemRef& item : data.unindexed) {
        holdings[item.id] = {};
    }
    site.onEachShare([&site, holdings, knowsUsers](const AccessModel& model, std::span<const AccessModel::Item> items) {
        WideRuleFinder finder(model, site.limits().largeGroup, knowsUsers);
        for (const AccessModel::Item& each : items) {
            const AuditedItem* item = holdings.contains(each.id) ? site.inventory(each.kind).find(each.id) : nullptr;
            const WideAudience audience = item == nullptr ? WideAudience() : finder.of(each.id);
            if (audience.sentences.isEmpty() && !audience.isDoubtful) {
                continue;
            }
            const QStringList sentences = holdings[each.id];
            if (sentences.isEmpty()) {
                site.cannotTell(*item, Tr::tr("It is not in lineage, so it is not known what data it holds."));
            } else if (audience.sentences.isEmpty()) {
                site.cannotTell(
                    *item, joinSentences(
                               sentences +
                               QStringList{Tr::tr("Its permissions, or the members of a group, have not been read.")}));
            } else {
                site.found(*item, joinSentences(sentences + audience.sentences));
            }
        }
    });
}

} // namespace tw
