#pragma once

#include "services/domain/codec.h"

namespace tw {

/// Damage that a step does only if the person has accepted it by name. The journal stores these numbers.
enum class Harm { LostRowSecurity, LostViews, OtherDatabase, MissingFields, LostConnect, LostPassword };
using Harms = QList<Harm>;

/// The gravest first.
const Harms& allHarms();
/// As `--allow` takes it: "lost-views".
QString harmName(Harm harm);
/// What the window puts beside its tick.
QString harmLabel(Harm harm);
/// Throws Fault::BadInput, naming those that exist.
Harm parseHarm(const QString& text);

/// A harm that one step would do.
struct Hazard {
    Harm harm{};
    /// What would happen, in a sentence that names what it happens to.
    QString text;
    /// If not empty, the harm does not come about when the step has the secret of this name.
    QString avertedBy;
    /// That secret was given to the plan which this step takes back, so the same may be meant again.
    bool wasSecretGivenBefore = false;

    void code(Codec& codec);
    bool operator==(const Hazard&) const = default;
};

} // namespace tw
