// The lines above a preview's steps: harms, passwords, warnings, and who gains and loses.

#include "services/core/text.h"
#include "services/operations/preview/outline.h"
#include "ui/kit/basics.h"
#include "ui/plans/attentionlist.h"
#include "ui/plans/passworddialog.h"
#include "ui/plans/plandialog.h"
#include "ui/plans/steptree.h"

#include <QCheckBox>

namespace tw {
namespace {

constexpr qsizetype mostWarningLines = 40;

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
    QStringList names = needed + welcomeSecrets(m_chosen.plan);
    names.removeDuplicates();
    for (const QString& name : std::as_const(names)) {
        const auto give = [this, name](const QString& password) {
            m_whole = withSecret(m_whole, name, password);
            m_entered << name;
            weighChoice();
        };
        const QString text =
            name.isEmpty() ? tr("This needs the database password, which is never stored.")
            : needed.contains(name)
                ? tr("This needs the password of %1, which is never stored.").arg(name)
                : tr("Enter the password of %1 to have it embedded. It is never stored here.").arg(name);
        m_attention->addLine(needed.contains(name) ? Tone::Warning : Tone::Plain, text, tr("Enter it…"),
                             [this, name, give] { askForPassword(this, name, give); });
    }
    for (const QString& name : std::as_const(m_entered)) {
        m_attention->addLine(
            Tone::Good, name.isEmpty() ? tr("The password has been entered.")
                                       : tr("The password of %1 has been entered, and will be embedded.").arg(name));
    }
    // A plan from the journal takes no more steps.
    for (const PasswordOffer& offer : m_steps->steps().isTickable() ? m_chosen.offers : QList<PasswordOffer>()) {
        const auto give = [this, offer](const QString& password) { takeOffer(offer, password); };
        m_attention->addLine(Tone::Warning, offer.text, tr("Enter it…"),
                             [this, offer, give] { askForPassword(this, offer.account, give); });
    }
}

void PlanDialog::takeOffer(const PasswordOffer& offer, const QString& password) {
    m_stage = Stage::Planning;
    updateMainButton();
    m_site.read(
        this,
        [whole = m_whole, offer, password](Database& database) { return offer.extend(database, whole, password); },
        [this](const Plan& whole) { describe(whole, m_steps->steps().leftOut().values()); },
        [this](const Error& error) { fail(error); });
}

void PlanDialog::showWarnings() {
    const QList<WarningLine> lines = warningLines(m_chosen.plan);
    for (const WarningLine& line : lines.mid(0, mostWarningLines)) {
        const Tone tone = line.isRefusal || !m_textToType.isEmpty() ? Tone::Bad : Tone::Warning;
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
        if (line.isRefusal) {
            QPushButton* leaveOut = button("leaveOut", tr("Leave out"));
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
    if (!access->gainsAny.isEmpty()) {
        m_attention->addPeople("gainers", access->describeGains(), m_chosen.gainers);
    }
    if (!access->losesAny.isEmpty()) {
        m_attention->addPeople("losers", access->describeLosses(), m_chosen.losers);
    }
    if (access->isEmpty() || access->unsure) {
        m_attention->addLine(access->unsure ? Tone::Warning : Tone::Plain,
                             access->isEmpty() ? access->describe()
                                               : tr("There may be more: some rules have not been read."));
    }
    if (hasOneStep() && m_chosen.plan.steps.first().viewAccess) {
        m_attention->addLine(Tone::Plain,
                             tr("In its views: %1").arg(m_chosen.plan.steps.first().viewAccess->describe()));
    }
}

} // namespace tw
