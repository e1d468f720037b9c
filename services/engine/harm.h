#pragma once

#include "services/domain/codec.h"

namespace tw {

/// A risk that a step takes only if the person has accepted it by name. The journal stores these numbers.
enum class Harm { LostRowSecurity, LostViews, OtherDatabase, MissingFields, LostConnect, LostPassword };
using Harms = QList<Harm>;

/// All risks, the most serious first.
const Harms& allHarms();
/// The name that `--allow` takes, such as "lost-views".
QString harmName(Harm harm);
/// The text of the window's check box for accepting the risk.
QString harmLabel(Harm harm);
/// Parses a `harmName`. For an unknown name, throws Fault::BadInput with a list of the valid ones.
Harm parseHarm(const QString& text);

/// One occurrence of a `Harm` in one step.
struct Hazard {
    Harm harm{};
    /// A sentence that says what would happen, and to which item.
    QString text;
    /// If not empty, the name of a secret that removes the risk when the step has it.
    QString avertedBy;
    /// The plan that this step undoes was given the secret `avertedBy`, so a password given now may be meant for it
    /// too.
    bool wasSecretGivenBefore = false;

    void code(Codec& codec);
    bool operator==(const Hazard&) const = default;
};

} // namespace tw
