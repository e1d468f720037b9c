#include "services/operations/retiring/tell.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/notices/delivery.h"
#include "services/notices/letters.h"
#include "services/retiring/retirement.h"
#include "services/tableau/revisions.h"
#include "services/tableau/sitecalls.h"

namespace tw {
namespace {

/// Whether a plan after that one has begun a wait for the workbook or user.
bool waitsSincePlan(Database& database, const QString& itemId, const QString& planId) {
    return !database
                .value(R"(
        SELECT 1 FROM journal_facts j, json_each(j.told) told
        WHERE j.action = 'tell' AND j.status = 'done' AND json_extract(told.value, '$.id') = ?1
            AND j.n > (SELECT max(n) FROM journal_facts WHERE plan_id = ?2))",
                       {itemId, planId})
                .isNull();
}

/// The undo of emailing someone. The email cannot be recalled, but the waiting period can be cancelled.
class CallOffWait : public Change {
public:
    explicit CallOffWait(QStringList ids = {}, QString planId = {})
        : m_ids(std::move(ids)), m_planId(std::move(planId)) {}

    QString action() const override { return "call_off"; }
    QString heading() const override { return Tr::tr("Cancel the waiting period"); }
    void code(Codec& /*before*/, Codec& after) override {
        after("workbooks", m_ids);
        after("of_plan", m_planId);
    }

    Task<Reading> look(StepRun /*run*/) override { co_return Reading::notDone(); }
    Task<std::optional<Reading>> send(StepRun /*run*/) override { co_return Reading::done(); }

    void keep(Store& store, const Step& /*step*/, bool written) const override {
        for (const QString& id : written ? m_ids : QStringList()) {
            if (!waitsSincePlan(store.database(), id, m_planId)) {
                spare(store, id);
            }
        }
    }

private:
    QStringList m_ids;
    /// The plan that began the wait.
    QString m_planId;
};

QStringList idsIn(const QList<Baseline>& workbooks) {
    QStringList ids;
    std::ranges::transform(workbooks, std::back_inserter(ids), &Baseline::id);
    return ids;
}

Notice noticeOfRound(const Round& round, const Telling& telling) {
    QString subject = Tr::tr("Tableau workbooks to be archived on {deadline}");
    QString standard =
        Tr::tr(
            "The workbooks below have not been opened for at least %Ln day(s), and will be archived on {deadline}.\n\n"
            "To keep one, open it in Tableau and remove its tag “%1”. Nothing else is needed.",
            nullptr, round.idleDays)
            .arg(retiringTag);
    if (round.kind == Kind::User) {
        subject = Tr::tr("Sign in to Tableau to keep your licence");
        standard =
            Tr::tr(
                "Tableau shows no sign-in of yours in the last %Ln day(s), so on {deadline} your site role will become "
                "%1.\n\nTo keep your present role, sign in to Tableau now. Nothing else is needed.",
                nullptr, round.idleDays)
                .arg(roleLabel(round.destination));
    }
    return {subject, Tr::tr("Hello {name},") + "\n\n" + (telling.words.trimmed() + "\n\n" + standard).trimmed(),
            round.due};
}

Letter letterAbout(Database& database, const Record& person, const QList<Baseline>& workbooks) {
    QList<Record> items;
    for (const Baseline& each : workbooks) {
        const ItemRef item(Kind::Workbook, each.id);
        const Record cached = findRecord(database, item);
        items << (cached.isNull() ? Record(item, each.name) : cached);
    }
    return letterTo(database, person, items);
}

Task<std::shared_ptr<SmtpClient>> connectMail(StepRun run) {
    const MailServer server = co_await run.site().mailServer(run.stop());
    co_return std::make_shared<SmtpClient>(server);
}

/// For undoing a campaign's tag, which a later campaign may be relying on.
class NoRoundSincePlan : public Premise {
public:
    explicit NoRoundSincePlan(QString planId = {}) : m_planId(std::move(planId)) {}

    QString name() const override { return "no_round_since_plan"; }
    void code(Codec& codec) override { codec("plan_id", m_planId); }

    Task<QString> objection(StepRun run) const override {
        const bool isTaken = co_await run.site().ask(waitsSincePlan, run.step().item.id, m_planId);
        co_return isTaken ? Tr::tr("This workbook is now part of a later retiring campaign.") : QString();
    }

private:
    QString m_planId;
};

class NoLaterRound : public Premise {
public:
    explicit NoLaterRound(qint64 latestEarlier = 0) : m_latestEarlier(latestEarlier) {}

    QString name() const override { return "no_later_round"; }
    void code(Codec& codec) override { codec("latest_earlier", m_latestEarlier); }
    Premises forUndoOf(const QString& planId) const override { return {std::make_shared<NoRoundSincePlan>(planId)}; }

    Task<QString> objection(StepRun run) const override {
        const QStringList later =
            co_await run.site().ask(waitingAfter, QStringList(run.step().item.id), m_latestEarlier);
        co_return later.isEmpty() ? QString() : Tr::tr("A later campaign has begun a new waiting period for it.");
    }

private:
    qint64 m_latestEarlier;
};

class Tell : public Change {
public:
    Tell() = default;
    Tell(QList<Baseline> items, const Round& round, Telling telling, qint64 latestEarlier)
        : m_planned(std::move(items)), m_isAboutAccount(round.kind == Kind::User), m_destination(round.destination),
          m_due(round.due.toString(Qt::ISODate)), m_idleDays(round.idleDays),
          m_plannedOn(QDate::currentDate().toString(Qt::ISODate)), m_telling(std::move(telling)),
          m_latestEarlier(latestEarlier) {}

    QString action() const override { return "tell"; }
    QString heading() const override {
        if (m_isAboutAccount) {
            return Tr::tr("Warn the users");
        }
        return m_telling.tellsAnyone() ? Tr::tr("Email the owners") : Tr::tr("Begin the waiting period");
    }

    void code(Codec& /*before*/, Codec& after) override {
        after("planned", m_planned);
        after(journalkey::told, m_told);
        after("about_account", m_isAboutAccount);
        after("archive_id", m_destination);
        after("due", m_due);
        after("idle_days", m_idleDays);
        after("planned_on", m_plannedOn);
        after("draft_folder", m_telling.draftFolder);
        after("draft_sender", m_telling.draftSender);
        after("sends", m_telling.sends);
        after("words", m_telling.words);
        after("latest_earlier", m_latestEarlier);
    }

    void visitIds(const IdVisitor& visit) override { visit(m_destination); }

    /// The step waits for the steps that tag its workbooks, whatever their outcome. Emails share one connection.
    QStringList locks(Database& /*database*/, const Step& /*step*/) const override {
        return idsIn(m_planned) << (m_telling.sends ? "mail" : "");
    }

    /// It is never found done. Sending it again is safe, since the record knows who has been told.
    Task<Reading> look(StepRun run) override {
        if (QDate::fromString(m_plannedOn, Qt::ISODate).daysTo(QDate::currentDate()) > 1) {
            co_return Reading::conflict(Tr::tr("This step was planned on %1, so its deadline would now give the person "
                                               "less time than intended. Start the campaign again.")
                                            .arg(m_plannedOn));
        }
        const QStringList inLaterRound = co_await run.site().ask(waitingAfter, idsIn(m_planned), m_latestEarlier);
        m_standing.clear();
        if (m_isAboutAccount) {
            QString why = co_await whyNoLongerIdle(run, m_planned.first());
            why = inLaterRound.isEmpty() ? why : Tr::tr("Another plan has warned the user since.");
            m_standing = m_planned;
            co_return why.isEmpty() ? Reading::notDone() : Reading::conflict(why);
        }
        for (Baseline each : std::as_const(m_planned)) {
            const Record now = co_await run.reads().freshItem(ItemRef(Kind::Workbook, each.id));
            if (now.tags().contains(retiringTag) && now[field::ownerId] == each.ownerId &&
                !inLaterRound.contains(each.id)) {
                each.name = now.name();
                each.version = versionOf(now);
                each.updatedAt = now[field::updatedAt];
                m_standing << each;
            }
        }
        co_return m_standing.isEmpty()
            ? Reading::conflict(Tr::tr(
                  "This owner's workbooks are not tagged, now have another owner, or are part of a later campaign."))
            : Reading::notDone();
    }

    Task<> save(StepRun run) override {
        m_told = m_standing;
        if (m_isAboutAccount) {
            co_return;
        }
        for (Baseline& each : m_told) {
            const Revision latest =
                co_await readLatestRevision(run.session(), ItemRef(Kind::Workbook, each.id), run.stop());
            each.revision = latest.number;
        }
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        if (m_telling.tellsAnyone()) {
            const Outcome<Letter> outcome = co_await attempt(deliver(run));
            const Letter& letter = outcome.value;
            if (letter.status != Letter::Status::Sent && letter.status != Letter::Status::Drafted) {
                throw Error(Fault::Refused, joinSentences({outcome.error ? outcome.error->message() : letter.detail,
                                                           Tr::tr("The waiting period has not begun.")}));
            }
        }
        co_return Reading::done();
    }

    void keep(Store& store, const Step& /*step*/, bool written) const override {
        for (const Baseline& each : written ? m_told : QList<Baseline>()) {
            beginWait(store, round(), each);
        }
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        const QStringList ids = idsIn(m_told);
        return {{reversal.step.item, reversal.step.name, std::make_shared<CallOffWait>(ids, reversal.planId),
                 m_isAboutAccount ? Tr::tr("Cancel the user's waiting period.")
                                  : Tr::tr("Cancel the waiting period of %Ln workbook(s).", nullptr, int(ids.size())),
                 m_telling.tellsAnyone()
                     ? Tr::tr("The email cannot be recalled, and no new email says that the campaign is cancelled.")
                     : QString()}};
    }

private:
    Round round() const {
        return {m_destination, QDate::fromString(m_due, Qt::ISODate), m_idleDays,
                m_isAboutAccount ? Kind::User : Kind::Workbook};
    }

    Task<Letter> deliver(StepRun run) const {
        Record person;
        if (!run.step().item.id.isEmpty()) {
            person = co_await run.site().refresh(run.step().item, run.stop());
        }
        QList<Letter> letters;
        if (m_isAboutAccount) {
            if (person.isNull()) {
                throw Error(Fault::Refused, Tr::tr("The user has been removed from the site."));
            }
            person.set(field::lastLogin, m_told.first().updatedAt);
            letters << letterAboutAccount(person);
            letters.last().items.last().link = webAddress(run.site().connection(), Record());
        } else {
            letters << co_await run.site().ask(letterAbout, person, m_told);
        }
        Delivery delivery{.draftFolder = m_telling.draftFolder, .draftSender = m_telling.draftSender};
        if (m_telling.sends) {
            auto connecting = run.reads().get<std::shared_ptr<SmtpClient>>(
                "mail", [run] { return connectMail(run); }, SharedReads::Lifetime::WholeRun);
            delivery.smtp = co_await connecting;
        }
        Notice notice = noticeOfRound(round(), m_telling);
        notice.occasion = QString::number(m_latestEarlier);
        letters = co_await deliverLetters(&run.site().cache(), notice, letters, delivery, run.stop());
        co_return letters.first();
    }

    QList<Baseline> m_planned;
    /// The one planned item is the person, and not a workbook of theirs.
    bool m_isAboutAccount = false;
    /// The planned items that were unchanged at the last `look`, and at the last `send`.
    QList<Baseline> m_standing;
    QList<Baseline> m_told;
    QString m_destination;
    QString m_due;
    int m_idleDays = 0;
    QString m_plannedOn;
    Telling m_telling;
    qint64 m_latestEarlier = 0;
};

} // namespace

TellingOptions::TellingOptions(Operation& operation)
    : m_words(operation.text(
          {.name = input::message, .help = Tr::tr("Your own text, which goes before the standard text of the email")})),
      m_drafts(operation.text({.name = input::drafts,
                               .help = Tr::tr("Save a draft email for each person in this folder"),
                               .valueName = "DIR"})),
      m_sender(operation.text({.name = "--from",
                               .help = Tr::tr("The sender of drafts; or set TABWARDEN_MAIL_FROM"),
                               .valueName = "ADDRESS"})),
      m_send(operation.flag({.name = input::send, .help = Tr::tr("Send the emails by SMTP")})) {}

Telling TellingOptions::read(const Inputs& in) const {
    if (in[m_send] && in.given(m_drafts)) {
        throw Error(Fault::BadInput, Tr::tr("Give either --drafts or --send."));
    }
    return {in.given(m_drafts) ? QDir(in[m_drafts]).absolutePath() : QString(), draftSender(in[m_sender]), in[m_send],
            in[m_words]};
}

QStringList notesOnTelling(const Round& round, const Telling& telling) {
    if (!telling.tellsAnyone()) {
        return {Tr::tr("No email will be sent, so tell the owners yourself.")};
    }
    const Mail sample = mailOf(noticeOfRound(round, telling), {.name = Tr::tr("NAME")});
    QStringList notes{Tr::tr("Each email says: %1").arg(inQuotes(sample.plain.simplified()))};
    if (!telling.sends) {
        notes << Tr::tr("The drafts go in %1. The waiting period begins at once, so send them today.")
                     .arg(QDir::toNativeSeparators(telling.draftFolder));
    }
    return notes;
}

Step tellStep(const Letter& letter, const QList<Baseline>& items, const Round& round, const Telling& telling,
              qint64 latestEarlier) {
    Step step{{Kind::User, letter.userId}, letter.name, std::make_shared<Tell>(items, round, telling, latestEarlier)};
    const int count = int(items.size());
    const QString due = round.due.toString(Qt::ISODate);
    if (!telling.tellsAnyone()) {
        step.summary = Tr::tr("Begin the waiting period of %Ln workbook(s), due on %1.", nullptr, count).arg(due);
        return step;
    }
    const QString address = letter.address.isEmpty() ? letter.name : letter.address;
    if (round.kind == Kind::User) {
        step.summary =
            (telling.sends ? Tr::tr("Email %1 that their site role becomes %2 on %3, unless they sign in.")
                           : Tr::tr("Draft an email to %1 that their site role becomes %2 on %3, unless they sign in."))
                .arg(address, roleLabel(round.destination), due);
    } else {
        step.summary =
            (telling.sends ? Tr::tr("Email %1 about %Ln workbook(s), due on %2.", nullptr, count)
                           : Tr::tr("Draft an email to %1 about %Ln workbook(s), due on %2.", nullptr, count))
                .arg(address, due);
    }
    step.warning = letter.detail;
    return step;
}

Task<QString> whyNoLongerIdle(StepRun run, Baseline start) {
    // The reply about one user can leave out the last sign-in.
    const std::shared_ptr<const Listing> users = co_await run.reads().list(Kind::User);
    const Record user = users->byId().value(start.id);
    if (user.isNull()) {
        co_return Tr::tr("The user has been removed from the site.");
    }
    const QString signedIn = user[field::lastLogin];
    if (signedIn > start.updatedAt) {
        co_return Tr::tr("The user signed in on %1.").arg(signedIn.left(10));
    }
    const auto hasSignedIn = [](const Record& each) { return !each[field::lastLogin].isEmpty(); };
    if (signedIn.isEmpty() && (!start.updatedAt.isEmpty() || std::ranges::none_of(users->byId(), hasSignedIn))) {
        throw Error(Fault::Refused, Tr::tr("Tableau does not say when the user last signed in."));
    }
    co_return user[field::siteRole] == start.version ? QString()
                                                     : Tr::tr("Someone has given the user another site role.");
}

std::shared_ptr<Premise> noLaterRound(qint64 latestEarlier) {
    return std::make_shared<NoLaterRound>(latestEarlier);
}

void addTellingSteps(StepTypes& types) {
    types.addPremise<NoLaterRound>();
    types.addPremise<NoRoundSincePlan>();
    types.addChange<Tell>();
    types.addChange<CallOffWait>();
}

} // namespace tw
