#include "services/operations/publishing/aftercare.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/engine/attempt.h"
#include "services/operations/content/editchange.h"
#include "services/operations/inventory/parts.h"
#include "services/operations/publishing/payload.h"
#include "services/operations/tags/tags.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

/// Those of these tags that the item has, or that it lacks.
QStringList tagsAmong(QStringList tags, const Record& item, bool has) {
    tags.removeIf([&](const QString& tag) { return item.tags().contains(tag) != has; });
    return tags;
}

QString columnLabel(const Record& item, const QString& key) {
    return item.stream().column(key)->label.toLower();
}

QString describeBelonging(const Belonging& belonging) {
    const QString what = belonging.part == part::tags ? Tr::tr("tags") : partNamed(belonging.part).plural;
    return belonging.view.isEmpty() ? what : Tr::tr("%1 of the view %2").arg(what, inQuotes(belonging.view));
}

QList<Step> stepsThatPutBack(Database& database, const Record& item, const QList<Belonging>& belongings) {
    QList<Step> steps;
    for (const Belonging& each : belongings) {
        steps << putBackStep(database, item.ref(), item.name(), each);
    }
    return steps;
}

} // namespace

void Landed::code(Codec& codec) {
    codec("id", id);
    codec("revision", revision);
    codec.columns(values);
    codec("rules", rules);
    codec("views", views);
    codec("dropped", dropped);
    codec("sent_passwords", hasSentPasswords);
}

Task<Reading> Aftercare::look(StepRun run, Record item) {
    const PublishIntent& intent = m_wanted.intent;
    QStringList missing;
    m_lostValues = {};
    for (const QString& key : m_wanted.kept.differingFrom(item)) {
        const bool isReset = item.text(key) == m_landed->values[key] && m_landed->values.has(key);
        (isReset ? missing : m_leftAlone) << columnLabel(item, key);
        if (isReset) {
            m_lostValues.set(key, m_wanted.kept[key]);
        }
    }
    if (!(tagsAmong(intent.tags, item, false) + tagsAmong(intent.unwantedTags, item, true)).isEmpty()) {
        missing << Tr::tr("tags");
    }
    if (!intent.logins.isEmpty() && !m_landed->hasSentPasswords) {
        missing << Tr::tr("embedded password");
    }
    const bool isFirstLook = !m_landed->dropped;
    const qsizetype leftColumns = m_leftAlone.size();
    co_await findMissing(run, item);
    for (const Missing& each : std::as_const(m_missing)) {
        missing << describeBelonging(each.belonging);
    }
    missing.removeDuplicates();
    m_changedMeanwhile = m_changedMeanwhile || (isFirstLook && run.hasJustSent() && m_leftAlone.size() > leftColumns);
    m_leftAlone.removeDuplicates();

    Reading reading = Reading::done(item);
    if (!missing.isEmpty()) {
        reading.state = Reading::State::PartlyDone;
        reading.reason =
            Tr::tr("The file was published, but these have not been set or restored yet: %1.").arg(missing.join(", "));
        reading.restIsUnsent = true;
    } else if (!m_leftAlone.isEmpty()) {
        reading.state = m_changedMeanwhile ? Reading::State::PartlyDone : Reading::State::Done;
        reading.reason = Tr::tr("These differ from before the file was published, and were left alone because someone "
                                "may have changed them since: %1.")
                             .arg(m_leftAlone.join(", "));
    }
    if (!m_unembedded.isEmpty()) {
        reading.reason =
            joinSentences({reading.reason, Tr::tr("Tableau lists no connection in which to embed the password of %1. "
                                                  "Check the item's connections in Tableau.")
                                               .arg(m_unembedded.join(", "))});
    }
    co_return reading;
}

/// The belongings that the item should have, with the ids that its views have now.
QList<Belonging> Aftercare::belongingsToKeep(const Record& item) const {
    QList<Belonging> all = m_wanted.intent.undoing ? m_wanted.intent.undoing->belongings : QList<Belonging>();
    for (const Belonging& saved : m_wanted.saved.belongings) {
        const auto isSame = [&saved](const Belonging& each) {
            return each.part == part::rules && saved.part == part::rules && each.view == saved.view;
        };
        if (std::ranges::none_of(all, isSame)) {
            all << saved;
        }
    }
    QStringList tags = m_wanted.saved.tags;
    tags.removeIf([this](const QString& tag) { return m_wanted.intent.unwantedTags.contains(tag); });
    if (!tags.isEmpty()) {
        all.append({.part = part::tags, .item = item.ref(), .name = item.name(), .tags = tags});
    }
    all.removeIf([&](const Belonging& each) {
        const bool followsWorkbook = each.part == part::rules && !each.view.isEmpty() && item[field::showTabs] == true;
        return !canBePutBack(each) || followsWorkbook || (!each.view.isEmpty() && !m_landed->views.contains(each.view));
    });
    for (Belonging& each : all) {
        if (each.item.kind() == Kind::View) {
            each.item.id = m_landed->views[each.view];
        } else if (!each.view.isEmpty()) {
            each.values.set(field::contentId, m_landed->views[each.view]);
        }
    }
    return all;
}

Task<> Aftercare::findMissing(StepRun run, Record item) {
    const bool isFirstLook = !m_landed->dropped;
    QList<Belonging> belongings = belongingsToKeep(item);
    belongings.removeIf(
        [&](const Belonging& each) { return !isFirstLook && !m_landed->dropped->contains(each.identity()); });
    QList<Step> steps;
    if (!belongings.isEmpty()) {
        steps = co_await run.site().ask(stepsThatPutBack, item, belongings);
    }
    m_missing.clear();
    QStringList dropped;
    for (qsizetype index = 0; index < steps.size(); ++index) {
        const Belonging& belonging = belongings[index];
        if (belonging.part == part::task || belonging.part == part::subscription) {
            // The list that all steps share may be from before the publish.
            const Record still =
                co_await readItemById(run.session(), belonging.item, Priority::Interactive, run.stop());
            if (!still.isNull()) {
                continue;
            }
            run.reads().forgetList(belonging.item.kind());
        }
        const Reading reading = co_await steps[index].change->look(run.forInner(&steps[index]));
        if (reading.state == Reading::State::Done) {
            continue;
        }
        bool isOurs = reading.state != Reading::State::Conflict;
        if (isOurs && belonging.part == part::rules) {
            isOurs = co_await looksReset(run, item, belonging, !isFirstLook);
        } else if (isOurs && isFirstLook && !run.hasJustSent()) {
            // After a kill, only what every publish drops is known to be no colleague's doing.
            const bool isOnNewView = !belonging.view.isEmpty() &&
                                     m_wanted.saved.views.value(belonging.view) != m_landed->views[belonging.view];
            isOurs = isOnNewView || belonging.item.kind() == Kind::View;
        }
        if (isOurs) {
            m_missing.append({belonging, steps[index]});
            dropped << belonging.identity();
        } else {
            m_leftAlone << describeBelonging(belonging);
        }
    }
    m_landed->dropped = dropped;
}

/// Whether its rules are what Tableau gives something new: none, the project's defaults, or the workbook's.
Task<bool> Aftercare::looksReset(StepRun run, Record item, Belonging belonging, bool mayBeHalfway) {
    const Kind kind = belonging.item.kind();
    const Rules now =
        rulesFor(kind, co_await readRules(run.session(), belonging.item, Priority::Interactive, run.stop()));
    const Rules ofProject = co_await run.reads().rules(ItemRef(Kind::Project, item[field::projectId]));
    QList<Rules> fresh{Rules(), copyScope(ofProject, defaultScope(item.kind()))};
    if (kind == Kind::View) {
        fresh << co_await readRules(run.session(), item.ref(), Priority::Interactive, run.stop());
    }
    co_return std::ranges::any_of(fresh, [&](const Rules& rules) {
        const Rules given = rulesFor(kind, rules);
        const auto isOnTheWay = [&](const RuleKey& key) {
            return now[key] == given[key] || now[key] == belonging.rules.value(key);
        };
        return mayBeHalfway ? std::ranges::all_of(now.keys(), isOnTheWay) : changeBetween(now, given).isEmpty();
    });
}

Task<> Aftercare::send(StepRun run, Record item) {
    // Rules come first, since a view that is back is open to all who may see the workbook until it has its own.
    std::ranges::stable_partition(m_missing, [](const Missing& each) { return each.belonging.part == part::rules; });
    std::optional<Error> firstError;
    for (const Missing& each : std::as_const(m_missing)) {
        const std::optional<Error> error = co_await attempt(sendInner(run, each.step));
        throwIfStopped(run.stop());
        firstError = firstError ? firstError : error;
    }
    if (!m_lostValues.isEmpty()) {
        const Request request = co_await updateRequest(run, item, m_lostValues);
        // A new owner makes Tableau drop the passwords.
        m_landed->hasSentPasswords = false;
        const Outcome<Reply> outcome = co_await attempt(run.write(request));
        if (outcome.error && outcome.error->isTransient()) {
            throw Error(*outcome.error);
        }
        firstError = firstError ? firstError : outcome.error;
    }
    const PublishIntent& intent = m_wanted.intent;
    if (!intent.logins.isEmpty() && !m_landed->hasSentPasswords) {
        co_await sendPasswords(run, item);
    }
    co_await sendTags(run, item.ref(), tagsAmong(intent.tags, item, false), tagsAmong(intent.unwantedTags, item, true));
    if (firstError) {
        throw Error(*firstError);
    }
}

/// Tableau may ignore the login that came with the file, and may show a password as embedded that it has dropped. So
/// each is sent, whatever the connection says.
Task<> Aftercare::sendPasswords(StepRun run, Record item) {
    const Kind kind = connectionKindOf(item.kind());
    const QList<Record> connections = co_await run.readAll(kind, item.ref());
    QMap<QString, Request> requests;
    for (const Login& login : std::as_const(m_wanted.intent.logins)) {
        QList<Record> onHost = connections;
        onHost.removeIf([&login](const Record& each) {
            return !reachesADatabase(each) ||
                   (!login.host.isEmpty() && folded(each[field::serverAddress]) != folded(login.host));
        });
        const bool hasAccount =
            std::ranges::any_of(onHost, [&login](const Record& each) { return each[field::userName] == login.user; });
        onHost.removeIf([&](const Record& each) {
            return !takesAPassword(each) || (hasAccount && each[field::userName] != login.user);
        });
        if (onHost.isEmpty()) {
            m_unembedded << secretNameOf(login);
        }
        for (const Record& connection : std::as_const(onHost)) {
            requests[connection.id()] = embedPasswordRequest(item.ref().child(kind, connection.id()), login.user,
                                                             run.step().secrets.value(secretNameOf(login)));
        }
    }
    co_await run.writeAll(requests.values());
    m_landed->hasSentPasswords = true;
}

} // namespace tw
