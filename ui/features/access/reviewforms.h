#pragma once

#include "ui/context/opensite.h"

#include <QWidget>

// The forms for each stage of an access review.
namespace tw {

void askToStartReview(OpenSite& site, QWidget* parent);
void askToSaveSheet(OpenSite& site, const QString& review, QWidget* parent);
void askToReadSheet(OpenSite& site, const QString& review, QWidget* parent);
/// Previews the permissions to be revoked, and writes the evidence once that plan is applied.
void askToCloseReview(OpenSite& site, const QString& review, QWidget* parent);
void askToDiscardReview(OpenSite& site, const QString& review, QWidget* parent);

} // namespace tw
