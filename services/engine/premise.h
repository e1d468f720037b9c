#pragma once

#include "services/domain/codec.h"
#include "services/engine/steprun.h"

namespace tw {

/// A condition that a step was planned under, in a form that the journal can store. It is checked against the server
/// before every send.
class Premise {
public:
    virtual ~Premise() = default;

    /// The name of this type of premise in the journal.
    virtual QString name() const = 0;
    /// Reads or writes the members that the journal stores.
    virtual void code(Codec& /*codec*/) {}
    /// Visits the ids that it refers to.
    virtual void visitIds(const IdVisitor& /*visit*/) {}
    /// Whether the premise is the whole reason for the step, so that even a harmless step stops if it cannot be
    /// checked.
    virtual bool isEssential() const { return false; }
    /// The premises to check when this premise's step, in the plan `planId`, is undone.
    virtual Premises forUndoOf(const QString& /*planId*/) const { return {}; }

    /// Returns a sentence that says why the premise no longer holds, or nothing if it holds. Throws if it cannot be
    /// checked.
    virtual Task<QString> objection(StepRun run) const = 0;
};

} // namespace tw
