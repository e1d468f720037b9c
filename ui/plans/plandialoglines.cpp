// The lines above a preview's steps: risks, passwords, warnings, and who gains or loses access.

#include "services/core/text.h"
#include "services/operations/preview/outline.h"
#include "services/operations/preview/whoandwhat.h"
#include "ui/kit/basics.h"
#include "ui/plans/attentionlist.h"
#include "ui/plans/passworddialog.h"
#include "ui/plans/plandialog.h"
#include "ui/plans/steptree.h"

#include <QCheckBox>
#include <QMenu>

namespace tw {
namespace {

constexpr qsizetype mostWarningLines = 40;

struct AccountChoice {
    QString account;
    std::function<void(const QString& password)> give;
};

/// One line for any number of accounts. With several, its button has a menu of them.
void addPasswordLine(AttentionList& lines, Tone tone, const QString& text, const QList<AccountChoice>& choices) {
    const auto ask = [&lines](const AccountChoice& choice) { askForPassword(&lines, choice.account, choice.give); };
    if (choices.size() == 1) {
        lines.addLine(tone, text, Tr::tr("Enter password…"), [=] { ask(choices.first()); });
        return;
    }
    QPushButton* enter = button("enterPassword", Tr::tr("Enter a password"));
    enter->setMenu(new QMenu(enter));
    for (const AccountChoice& choice : choices) {
        enter->menu()->addAction(withoutMnemonics(choice.account), &lines, [=] { ask(choice); });
    }
    lines.addLine(tone, text)->addButton(enter);
}

Tone toneOfRisk(Warning::Risk risk) {
    return risk == Warning::Risk::Information ? Tone::Plain
                                              : (risk == Warning::Risk::Caution ? Tone::Warning : Tone::Bad);
}

QList<qsizetype> stepsOnSameItems(const Plan& plan, const QList<qsizetype>& steps) {
    QSet<QString> ids;
    for (const qsizetype step : steps) {
        ids << plan.steps[step].item.id;
    }
    QList<qsizetype> all;
    for (qsizetype step = 0; step < plan.steps.size(); ++step) {
        if (ids.contains(plan.steps[step].item.id)) {
            all << step;
        }
    }
    return all;
}

} // namespace

void PlanDialog::showHarms() {
    for (const HarmLine& line : harmLines(m_chosen.plan)) {
        QList<qsizetype> steps;
        std::ranges::transform(line.steps, std::back_inserter(steps),
                               [this](qsizetype step) { return m_chosen.indexes[step]; });
        const bool isAllowed = line.harm && m_allowed.contains(*line.harm);
        Banner* shown =
            m_attention->addLine(isAllowed ? Tone::Warning : Tone::Bad, line.text,
                                 hasOneStep() ? QString() : Tr::tr("Select %Ln step(s)", nullptr, int(steps.size())),
                                 [this, steps] { m_steps->select(steps); });
        if (!line.harm) {
            continue;
        }
        auto* tick = new QCheckBox(harmLabel(*line.harm));
        tick->setObjectName("allow-" + harmName(*line.harm));
        tick->setChecked(isAllowed);
        shown->addUnderText(tick);
        connect(tick, &QCheckBox::toggled, this, [this, harm = *line.harm](bool isTicked) {
            m_allowed.removeAll(harm);
            m_allowed << (isTicked ? Harms{harm} : Harms());
            weighChoice();
        });
    }
}

void PlanDialog::showPasswords() {
    const QStringList needed = missingSecrets(m_chosen.plan);
    QStringList welcome = welcomeSecrets(m_chosen.plan);
    welcome.removeIf([&needed](const QString& name) { return needed.contains(name); });
    const auto choicesOf = [this](const QStringList& names) {
        QList<AccountChoice> choices;
        for (const QString& name : names) {
            choices.append({name, [this, name](const QString& password) { takePassword(name, password); }});
        }
        return choices;
    };
    const auto whose = [](const QStringList& names) {
        return names.first().isEmpty() ? tr("the database") : someOf(names, 3);
    };
    if (!needed.isEmpty()) {
        addPasswordLine(*m_attention, Tone::Warning,
                        tr("This plan needs the password of %1. Tabwarden never stores it.").arg(whose(needed)),
                        choicesOf(needed));
    }
    if (!welcome.isEmpty()) {
        addPasswordLine(
            *m_attention, Tone::Plain,
            tr("Enter the password of %1 to have it embedded. Tabwarden never stores it.").arg(whose(welcome)),
            choicesOf(welcome));
    }
    if (!m_entered.isEmpty()) {
        m_attention->addLine(Tone::Good,
                             tr("The password of %1 has been entered, and will be embedded.").arg(whose(m_entered)));
    }
}

void PlanDialog::takePassword(const QString& name, const QString& password) {
    m_whole = withSecret(m_whole, name, password);
    m_entered << name;
    weighChoice();
}

void PlanDialog::showPasswordOffers() {
    // No steps can be added to a plan that is resumed from the plan history.
    const QList<PasswordOffer> offers = m_steps->steps().isTickable() ? m_chosen.offers : QList<PasswordOffer>();
    QList<AccountChoice> choices;
    for (const PasswordOffer& offer : offers) {
        choices.append({offer.account, [this, offer](const QString& password) { takeOffer(offer, password); }});
    }
    if (!offers.isEmpty()) {
        addPasswordLine(*m_attention, Tone::Warning,
                        offers.size() == 1 ? offers.first().text
                                           : Tr::tr("The embedded passwords of %Ln database account(s) will be lost. "
                                                    "Enter each one to have it embedded again.",
                                                    nullptr, int(offers.size())),
                        choices);
    }
}

void PlanDialog::takeOffer(const PasswordOffer& offer, const QString& password) {
    m_stage = Stage::Planning;
    updateMainButton();
    m_site.read(
        this,
        [whole = m_whole, offer, password](Database& database) { return offer.extend(database, whole, password); },
        [this](const Plan& whole) { describe(whole, m_steps->steps().unticked()); },
        [this](const Error& error) { fail(error); });
}

bool PlanDialog::leaveOutRefused(const Chosen& chosen) {
    if (hasOneStep() || !m_steps->steps().isTickable() || !m_refusals.isEmpty()) {
        return false;
    }
    QList<qsizetype> refused;
    for (WarningLine line : warningLines(chosen.plan)) {
        if (line.risk == Warning::Risk::Refusal) {
            std::ranges::transform(line.steps, line.steps.begin(),
                                   [&chosen](qsizetype step) { return chosen.indexes[step]; });
            refused << line.steps;
            m_refusals << line;
        }
    }
    if (!refused.isEmpty()) {
        // Unticking causes the effects of the remaining steps to be worked out again.
        m_steps->steps().setTicked(stepsOnSameItems(m_whole, refused), false);
    }
    return !refused.isEmpty();
}

void PlanDialog::showWarnings() {
    const QSet<qsizetype> leftOut = m_steps->steps().leftOut();
    for (WarningLine line : std::as_const(m_refusals)) {
        line.steps.removeIf([&leftOut](qsizetype step) { return !leftOut.contains(step); });
        if (const int count = int(line.steps.size()); count > 0) {
            m_attention->addLine(
                Tone::Warning,
                joinSentences({Tr::tr("%Ln step(s) has(have) been left out.", nullptr, count), line.text}),
                Tr::tr("Select %Ln step(s)", nullptr, count), [this, line] { m_steps->select(line.steps); });
        }
    }
    const QList<WarningLine> lines = warningLines(m_chosen.plan);
    for (const WarningLine& line : lines.mid(0, mostWarningLines)) {
        const Tone tone = m_textToType.isEmpty() ? toneOfRisk(line.risk) : Tone::Bad;
        if (hasOneStep() || line.steps.isEmpty()) {
            m_attention->addLine(tone, line.text);
            continue;
        }
        QList<qsizetype> steps;
        std::ranges::transform(line.steps, std::back_inserter(steps),
                               [this](qsizetype step) { return m_chosen.indexes[step]; });
        Banner* shown = m_attention->addLine(
            tone, steps.size() == 1 ? tr("%1: %2").arg(m_whole.steps[steps.first()].name, line.text) : line.text,
            Tr::tr("Select %Ln step(s)", nullptr, int(steps.size())), [this, steps] { m_steps->select(steps); });
        if (line.risk == Warning::Risk::Refusal) {
            QPushButton* leaveOut = button("leaveOut", tr("Exclude these items"));
            shown->addButton(leaveOut);
            connect(leaveOut, &QPushButton::clicked, this,
                    [this, steps] { m_steps->steps().setTicked(stepsOnSameItems(m_whole, steps), false); });
        }
    }
    if (lines.size() > mostWarningLines) {
        m_attention->addLine(Tone::Warning, Tr::tr("%Ln more warning(s). Export the steps to read them all.", nullptr,
                                                   int(lines.size() - mostWarningLines)));
    }
}

void PlanDialog::showAccess() {
    const std::optional<AccessChange>& access = m_chosen.plan.access;
    if (!access) {
        return;
    }
    const auto loaderOf = [this](QList<AccessChange::Tally> AccessChange::* which) {
        return [this, which](QObject* context, const std::function<void(const Table&)>& show) {
            m_site.read(
                context,
                [plan = m_chosen.plan, which](Database& database) { return whoAndWhat(database, plan, which); }, show);
        };
    };
    if (!access->gainsAny.isEmpty()) {
        m_attention->addPeople("gainers", access->grantsMuch() ? Tone::Bad : Tone::Warning, access->describeGains(),
                               loaderOf(&AccessChange::gained));
    }
    if (!access->losesAny.isEmpty()) {
        m_attention->addPeople("losers", Tone::Warning, access->describeLosses(), loaderOf(&AccessChange::lost));
    }
    if (access->isEmpty() || access->unsure) {
        m_attention->addLine(access->unsure ? Tone::Warning : Tone::Plain,
                             access->isEmpty()
                                 ? access->describe()
                                 : tr("More users may be affected, because some permissions have not been read."));
    }
    if (hasOneStep() && m_chosen.plan.steps.first().viewAccess) {
        m_attention->addLine(Tone::Plain,
                             tr("In its views: %1").arg(m_chosen.plan.steps.first().viewAccess->describe()));
    }
}

} // namespace tw
