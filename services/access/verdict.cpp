#include "services/access/verdict.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"

namespace tw {
namespace {

QString nounOf(const AccessModel::Item& item) {
    return stream(item.kind).singular.toLower();
}

QString noteOnDispute(Dispute dispute) {
    switch (dispute) {
    case Dispute::SiteRole:
        return Tr::tr("Disputed: descriptions of Tableau disagree on whether this site role can have this capability.");
    case Dispute::GroupSet:
        return Tr::tr(
            "Disputed: a group allows this and a group set denies it, and it is not confirmed that the group wins.");
    case Dispute::PersonalSpace:
        return Tr::tr("Disputed: what administrators can do in a personal space is not confirmed.");
    case Dispute::None:
        break;
    }
    return {};
}

} // namespace

QVariant Verdict::toCell() const {
    [[maybe_unused]] static const bool registered =
        QMetaType::registerConverter<Verdict, QString>([](const Verdict& verdict) { return verdict.reason; });
    return QVariant::fromValue(*this);
}

Verdict Explainer::verdictOn(qsizetype user, const AccessModel::Item& item) {
    const Decision decision = m_evaluator.decide(user, item);
    const AccessModel::Source source = m_model.sourceOf(item);
    const QChar steps[] = {QChar(int(decision.answer)), QChar(int(decision.ground)), QChar(int(decision.dispute))};
    QString& sentence = m_sentences[QString(steps, 3) + kindName(item.kind) + decision.grantee + ' ' + decision.holder +
                                    ' ' + (source.holder == item.id ? QString() : source.holder)];
    if (sentence.isEmpty()) {
        sentence = sentenceFor(decision, item);
    }
    const bool isUnlicensed = decision.ground == Ground::SiteRole && decision.grantee == "Unlicensed";
    return {decision.answer, isUnlicensed ? sentence + dormantNote(user, item) : sentence,
            decision.dispute != Dispute::None,
            decision.ground >= Ground::UserRule && decision.ground <= Ground::GroupSetRule};
}

QString Explainer::sentenceFor(const Decision& decision, const AccessModel::Item& item) const {
    const QStringList openings{Tr::tr("Allowed: %1."), Tr::tr("Denied: %1."), Tr::tr("Unknown: %1.")};
    return joinSentences(
        {(decision.ground == Ground::NotApplicable ? Tr::tr("Not applicable: %1.") : openings[int(decision.answer)])
             .arg(groundFor(decision, item)),
         noteOnDispute(decision.dispute)});
}

QString Explainer::groundFor(const Decision& decision, const AccessModel::Item& item) const {
    const QString label = capabilityLabel(item.kind, m_capability);
    const QString grantee = granteePhrase(m_model, decision.grantee);
    const bool allowed = decision.answer == Answer::Allowed;
    switch (decision.ground) {
    case Ground::NotApplicable:
        return Tr::tr("a %1 has no capability %2").arg(nounOf(item), label);
    case Ground::SiteRole:
        return (decision.answer == Answer::Unknown ? Tr::tr("it is not known whether the site role %1 permits %2")
                                                   : Tr::tr("the site role %1 does not permit %2"))
            .arg(roleLabel(decision.grantee), label);
    case Ground::PersonalSpace:
        return allowed ? Tr::tr("it is in their own personal space")
                       : Tr::tr("it is in a personal space, which cannot be shared");
    case Ground::Administrator:
        return Tr::tr("a %1 is not bound by permission rules").arg(roleLabel(decision.grantee));
    case Ground::ProjectOwner:
        return Tr::tr("they own the project %1").arg(m_model.nameOf(decision.holder));
    case Ground::ProjectLeader:
        return Tr::tr("%1 is a project leader of %2").arg(grantee, m_model.nameOf(decision.holder));
    case Ground::Lock:
        return Tr::tr("permissions are set on %1").arg(sourcePhrase(m_model, item));
    case Ground::Owner:
        return Tr::tr("they own the %1").arg(nounOf(*m_model.publishedAs(item)));
    case Ground::UserRule:
    case Ground::GroupRule:
    case Ground::GroupSetRule:
        return (allowed ? Tr::tr("%1 is allowed %2 on %3") : Tr::tr("%1 is denied %2 on %3"))
            .arg(grantee, label, sourcePhrase(m_model, item));
    case Ground::NoRule:
        return Tr::tr("no permission rule gives them %1 on %2").arg(label, sourcePhrase(m_model, item));
    case Ground::MissingRules:
        return Tr::tr("the permissions of %1 have not been read").arg(m_model.nameOf(decision.holder));
    case Ground::MissingMembers:
        return Tr::tr("the members of %1 have not been read").arg(grantee);
    case Ground::MissingItem:
        break;
    }
    return Tr::tr("its project, workbook or owner is not in the cache");
}

QString Explainer::dormantNote(qsizetype user, const AccessModel::Item& item) {
    if (!m_signedIn) {
        m_signedIn = m_model;
        for (const AccessModel::Group& group : m_model.groups) {
            for (qsizetype member = 0; !group.grantedRole.isEmpty() && member < group.members.size(); ++member) {
                if (group.members.contains(member) &&
                    rankOf(group.grantedRole) > rankOf(m_signedIn->users.at(member).role)) {
                    m_signedIn->users[member].role = group.grantedRole;
                }
            }
        }
        m_afterSignIn.emplace(*m_signedIn, m_capability);
    }
    return m_afterSignIn->decide(user, item).answer != Answer::Allowed
               ? QString()
               : ' ' +
                     Tr::tr(
                         "However, a group grants them the site role %1 when they sign in, and then they are allowed.")
                         .arg(roleLabel(m_signedIn->users.at(user).role));
}

QString granteePhrase(const AccessModel& model, const QString& id) {
    return (model.groupSets.contains(id)
                ? Tr::tr("the group set %1")
                : (model.userIndex(id) >= 0 && !model.groups.contains(id) ? Tr::tr("the user %1")
                                                                          : Tr::tr("the group %1")))
        .arg(model.nameOf(id));
}

QString sourcePhrase(const AccessModel& model, const AccessModel::Item& item) {
    const AccessModel::Source source = model.sourceOf(item);
    if (source.locked) {
        return Tr::tr("the project %1, which is locked").arg(model.nameOf(source.holder));
    }
    return source.holder == item.id ? Tr::tr("this %1").arg(nounOf(item))
                                    : Tr::tr("the workbook %1, which shows tabs").arg(model.nameOf(source.holder));
}

} // namespace tw
