#pragma once

#include "services/access/evaluator.h"

#include <QVariant>

namespace tw {

/// A decision with its reason. In a table cell it converts to the reason's text.
struct Verdict {
    Answer answer = Answer::Unknown;
    QString reason;
    bool disputed = false;
    /// A permission rule decided, as opposed to a site role, ownership or the lack of a rule.
    bool byRule = false;

    QVariant toCell() const;
    /// True, false, or null for unknown.
    QVariant allowed() const { return answer == Answer::Unknown ? QVariant() : answer == Answer::Allowed; }
};

/// Decides access to one capability, and explains each decision in a sentence.
class Explainer {
public:
    Explainer(const AccessModel& model, const QString& capability)
        : m_model(model), m_capability(capability), m_evaluator(model, capability) {}

    Verdict verdictOn(qsizetype user, const AccessModel::Item& item);

private:
    QString sentenceFor(const Decision& decision, const AccessModel::Item& item) const;
    QString groundFor(const Decision& decision, const AccessModel::Item& item) const;
    /// A sentence to append if an unlicensed user would be allowed after signing in, because a group grants a site
    /// role. Otherwise empty.
    QString dormantNote(qsizetype user, const AccessModel::Item& item);

    const AccessModel& m_model;
    QString m_capability;
    Evaluator m_evaluator;
    std::optional<AccessModel> m_signedIn;
    std::optional<Evaluator> m_afterSignIn;
    /// Sentences are shared among users and items.
    QHash<QString, QString> m_sentences;
};

/// Names a user, group or group set: "the group Finance", "the user Ada Byron".
QString granteePhrase(const AccessModel& model, const QString& id);
/// Names where an item's permissions are set: "this workbook", "the project Finance, which is locked".
QString sourcePhrase(const AccessModel& model, const AccessModel::Item& item);

} // namespace tw
