#pragma once

#include "models/policyfile.h"
#include "services/reviews/review.h"
#include "ui/context/opensite.h"

#include <QWidget>

// The forms for each stage of an access review.
namespace tw {

void askToStartReview(OpenSite& site, const PolicyFile& policy, QWidget* parent);
/// Works out decisions from the cache.
using DecisionMaker = std::function<QList<ReviewDecision>(Database&)>;
/// Records the decisions, with the signed-in account beside the reviewer's name.
Task<> recordDecisions(OpenSite* site, QString review, DecisionMaker make, QString reviewer, Tone ofReversals,
                       std::stop_token stop);
void askToSaveSheet(OpenSite& site, const QString& review, QWidget* parent);
void askToReadSheet(OpenSite& site, const QString& review, QWidget* parent);
/// Previews the permissions to be revoked, and writes the evidence once that plan is applied.
void askToCloseReview(OpenSite& site, const QString& review, QWidget* parent);
void askToDiscardReview(OpenSite& site, const QString& review, QWidget* parent);

} // namespace tw
