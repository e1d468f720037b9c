#include "services/operations/preview/outline.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/operations/common/shownvalue.h"

namespace tw {
namespace {

QString fromTo(const QString& before, const QString& after) {
    return Tr::tr("%1 → %2").arg(before, after);
}

class StepDescriber {
public:
    explicit StepDescriber(Database& database) : m_database(database) {}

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
        } else if (std::holds_alternative<RuleEdit>(effect)) {
            words.heading = Tr::tr("Change permissions");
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
};

} // namespace

QList<StepWords> wordsForSteps(Database& database, const Plan& plan) {
    StepDescriber describer(database);
    QList<StepWords> words;
    for (const Step& step : plan.steps) {
        words << describer.describe(step);
    }
    return words;
}

QList<WarningLine> warningLines(const Plan& plan) {
    QList<WarningLine> lines;
    QHash<QString, qsizetype> lineByTopic;
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        const Step& step = plan.steps[index];
        for (const Warning& warning :
             step.obstacle.isEmpty() && (step.isOpen() || step.isHeldBack) ? warningsOf(step) : QList<Warning>()) {
            const QString topic = warning.topic.isEmpty() ? warning.text : warning.topic;
            if (lineByTopic.contains(topic)) {
                WarningLine& line = lines[lineByTopic[topic]];
                line.text = topic;
                line.steps << index;
            } else {
                lineByTopic[topic] = lines.size();
                lines.append({warning.text, {index}, warning.isRefusal});
            }
        }
    }
    // Refusals come first, and then the warnings about the fewest steps, which are the easiest to miss.
    std::ranges::stable_sort(lines, {},
                             [](const WarningLine& line) { return std::pair(!line.isRefusal, line.steps.size()); });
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

QString statusLabel(const Step& step) {
    if (step.isHeldBack) {
        return Tr::tr("Held back");
    }
    if (step.status == StepStatus::Done && step.change->onlyStartsAJob()) {
        return Tr::tr("Started");
    }
    return QStringList{Tr::tr("Not started"), Tr::tr("Done"),   Tr::tr("No change needed"),
                       Tr::tr("Conflict"),    Tr::tr("Failed"), Tr::tr("Unknown")}[int(step.status)];
}

QString tallyOf(const Plan& plan) {
    QMap<StepStatus, int> counts;
    int started = 0;
    for (const Step& step : plan.steps) {
        ++(step.status == StepStatus::Done && step.change->onlyStartsAJob() ? started : counts[step.status]);
    }
    return tallyOf(counts, started);
}

QString tallyOf(const QMap<StepStatus, int>& counts, int started) {
    QStringList parts;
    if (started > 0) {
        parts << Tr::tr("%Ln started", nullptr, started);
    }
    for (const auto& [status, count] : counts.asKeyValueRange()) {
        parts << QStringList{
            Tr::tr("%Ln not started", nullptr, count),      Tr::tr("%Ln done", nullptr, count),
            Tr::tr("%Ln needed no change", nullptr, count), Tr::tr("%Ln conflict(s)", nullptr, count),
            Tr::tr("%Ln failed", nullptr, count),           Tr::tr("%Ln unknown", nullptr, count)}[int(status)];
    }
    return parts.join(", ");
}

} // namespace tw
