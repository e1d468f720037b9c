#include "services/operations/preview/outline.h"

#include "services/access/rulewords.h"
#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/operations/common/shownvalue.h"

#include <QRegularExpression>

namespace tw {
namespace {

QString fromTo(const QString& before, const QString& after) {
    return Tr::tr("%1 → %2").arg(before, after);
}

/// What is the same in all warnings of one kind: the text without its names, numbers and lists.
QString withoutParticulars(QString warning) {
    static const QRegularExpression particulars(R"(“[^”]*”|\([^)]*\)|\d+|: .*?\.(?=\s|$))");
    return warning.remove(particulars);
}

class StepDescriber {
public:
    StepDescriber(Database& database, const Plan& plan) : m_database(database) {
        for (const Step& step : plan.steps) {
            if (step.item.kind() == Kind::Group && !step.placeholder.isEmpty()) {
                m_newGroups[step.placeholder] = step.name;
            }
        }
    }

    StepWords describe(const Step& step) {
        const Record item = findRecord(m_database, step.item);
        StepWords words{Tr::tr("Change"), item[field::projectPath], step.summary};
        const Effect effect = step.effect();
        if (const auto* edit = std::get_if<ItemEdit>(&effect)) {
            describeValues(words, step.item.kind(), *edit);
        } else if (const auto* tags = std::get_if<TagEdit>(&effect)) {
            describeTags(words, step.status == StepStatus::Planned ? item : Record(), *tags);
        } else if (const auto* membership = std::get_if<MembershipEdit>(&effect)) {
            words.heading = membership->isMember ? Tr::tr("Add to a group") : Tr::tr("Remove from a group");
        } else if (const auto* rules = std::get_if<RuleEdit>(&effect)) {
            words.heading = Tr::tr("Change permissions");
            describeRuleEdit(words, step, *rules);
        } else if (std::holds_alternative<Creation>(effect)) {
            words.heading = Tr::tr("Create");
        } else if (std::holds_alternative<Removal>(effect)) {
            words.heading = Tr::tr("Delete");
        }
        if (const QString own = step.change->heading(); !own.isEmpty()) {
            words.heading = own;
        }
        if (!step.evidence.isEmpty()) {
            words.change += " · " + step.evidence;
        }
        return words;
    }

private:
    QString shown(Kind kind, const QString& key, const QString& value) {
        QString& words = m_shown[kindName(kind) + ' ' + key + ' ' + value];
        if (words.isEmpty()) {
            words = shownValue(m_database, kind, key, value, Quoting::OnItsOwn);
        }
        return words;
    }

    void describeRuleEdit(StepWords& words, const Step& step, const RuleEdit& edit) {
        const Kind kind = edit.view.isEmpty() ? step.item.kind() : Kind::View;
        const QString inSentences = describeRules(m_database, kind, edit.rules, m_newGroups);
        // A summary that says something else than the rules stays as it is.
        if (edit.rules.size() < 2 || (!edit.replacesAll && !step.summary.contains(inSentences))) {
            return;
        }
        words.rules = rulesAsTable(m_database, kind, edit.rules, m_newGroups);
        QStringList names;
        QStringList scopes;
        for (const QVariantList& row : std::as_const(words.rules.rows)) {
            names << row.first().toString();
            scopes << row[1].toString().toLower();
        }
        names.removeDuplicates();
        scopes.removeDuplicates();
        words.change =
            edit.replacesAll
                ? (edit.view.isEmpty() ? Tr::tr("Replace all its permissions with rules for %1.").arg(someOf(names, 3))
                                       : Tr::tr("Replace all permissions of its view %1 with rules for %2.")
                                             .arg(inQuotes(edit.view), someOf(names, 3)))
                : QString(step.summary)
                      .replace(inSentences,
                               Tr::tr("Change the permissions of %1 (%2).").arg(someOf(names, 3), scopes.join(", ")));
    }

    void describeValues(StepWords& words, Kind kind, const ItemEdit& edit) {
        const QString place = placeColumn(kind);
        if (!edit.before[place].isEmpty()) {
            words.project = shown(kind, place, edit.before[place]);
        }
        QStringList keys = edit.after.keys();
        if (keys.size() > 1) {
            keys.removeIf(
                [&edit](const QString& key) { return edit.before.has(key) && edit.before[key] == edit.after[key]; });
        }
        if (keys.size() != 1) {
            return;
        }
        const QString key = keys.first();
        const QString after = shown(kind, key, edit.after[key]);
        if (key == field::isCertified) {
            words.heading = edit.after[key] == "true" ? Tr::tr("Certify") : Tr::tr("Remove certification");
            return;
        }
        const QHash<QString, QString> headings{{field::name, Tr::tr("Rename")},
                                               {field::description, Tr::tr("Change the description")},
                                               {place, Tr::tr("Move to %1").arg(after)},
                                               {field::ownerId, Tr::tr("Change the owner to %1").arg(after)},
                                               {field::siteRole, Tr::tr("Change the site role to %1").arg(after)}};
        words.heading = headings.value(key, words.heading);
        if (edit.before.has(key) && headings.contains(key)) {
            words.change = fromTo(shown(kind, key, edit.before[key]), after);
        }
    }

    /// `item` is null if the cache no longer shows how it was before.
    void describeTags(StepWords& words, const Record& item, const TagEdit& edit) {
        words.heading = (edit.added.isEmpty() ? Tr::tr("Remove the tag(s) %1", nullptr, int(edit.removed.size()))
                                              : Tr::tr("Add the tag(s) %1", nullptr, int(edit.added.size())))
                            .arg(inQuotes((edit.added + edit.removed).join(", ")));
        if (item.isNull()) {
            return;
        }
        const QStringList before = m_tags.value(item.id(), item.tags());
        QStringList after = before + edit.added;
        after.removeDuplicates();
        after.removeIf([&edit](const QString& tag) { return edit.removed.contains(tag); });
        m_tags[item.id()] = after;
        const auto listed = [](const QStringList& tags) {
            return tags.isEmpty() ? Tr::tr("no tags") : tags.join(", ");
        };
        words.change = fromTo(listed(before), listed(after));
    }

    Database& m_database;
    QHash<QString, QString> m_shown;
    /// Each item's tags, as the steps so far leave them.
    QHash<QString, QStringList> m_tags;
    GranteeLabels m_newGroups;
};

} // namespace

QList<StepWords> wordsForSteps(Database& database, const Plan& plan) {
    StepDescriber describer(database, plan);
    QList<StepWords> words;
    for (const Step& step : plan.steps) {
        words << describer.describe(step);
    }
    return words;
}

QList<WarningLine> warningLines(const Plan& plan) {
    QList<WarningLine> lines;
    QHash<QString, qsizetype> lineByKind;
    QStringList firstTexts;
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        const Step& step = plan.steps[index];
        for (const Warning& warning :
             step.obstacle.isEmpty() && (step.isOpen() || step.isHeldBack) ? warningsOf(step) : QList<Warning>()) {
            const QString kind = warning.topic.isEmpty() ? withoutParticulars(warning.text) : warning.topic;
            if (!lineByKind.contains(kind)) {
                lineByKind[kind] = lines.size();
                firstTexts << warning.text;
                lines.append({warning.text, {index}, warning.risk});
                continue;
            }
            WarningLine& line = lines[lineByKind[kind]];
            const QString& first = firstTexts[lineByKind[kind]];
            if (!warning.topic.isEmpty()) {
                line.text = warning.topic;
            } else if (warning.text != first) {
                line.text = Tr::tr("%1: %2 Other steps have a warning of the same kind.")
                                .arg(plan.steps[line.steps.first()].name, first);
            }
            line.steps << index;
        }
    }
    // The most serious come first and, among equals, those about the fewest steps, which are the easiest to miss.
    std::ranges::stable_sort(lines, {},
                             [](const WarningLine& line) { return std::pair(-int(line.risk), line.steps.size()); });
    for (const QString& note : plan.notes) {
        lines.append({note});
    }
    return lines;
}

QList<HarmLine> harmLines(const Plan& plan) {
    constexpr qsizetype mostSpelledOut = 3;
    QList<HarmLine> lines;
    for (const Harm harm : allHarms()) {
        HarmLine line{harm};
        QStringList texts;
        for (qsizetype index = 0; index < plan.steps.size(); ++index) {
            const Step& step = plan.steps[index];
            QStringList own;
            for (const Hazard& hazard : step.isOpen() || step.isHeldBack ? step.hazards : QList<Hazard>()) {
                own << (hazard.harm == harm && !step.averts(hazard) ? hazard.text : QString());
            }
            if (const QString text = joinSentences(own); !text.isEmpty()) {
                line.steps << index;
                texts << (plan.steps.size() == 1 ? text : Tr::tr("%1: %2").arg(step.name, text));
            }
        }
        if (const int more = int(texts.size() - mostSpelledOut); more > 0) {
            texts = texts.first(mostSpelledOut) << Tr::tr("%Ln more step(s) has(have) the same risk.", nullptr, more);
        }
        if (!texts.isEmpty()) {
            line.text = texts.join('\n');
            lines << line;
        }
    }
    QMap<QString, QList<qsizetype>> obstacles;
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        if (const Step& step = plan.steps[index]; step.isHeldBack && !step.obstacle.isEmpty()) {
            obstacles[step.obstacle] << index;
        }
    }
    for (const auto& [text, steps] : obstacles.asKeyValueRange()) {
        lines.append({std::nullopt,
                      steps.size() == 1 && plan.steps.size() > 1
                          ? Tr::tr("%1: %2").arg(plan.steps[steps.first()].name, text)
                          : text,
                      steps});
    }
    return lines;
}

} // namespace tw
