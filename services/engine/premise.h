#pragma once

#include "services/domain/codec.h"
#include "services/engine/steprun.h"

namespace tw {

/// Something that made a step right, as data. The server is asked about it before every send.
class Premise {
public:
    virtual ~Premise() = default;

    /// Its name in the journal.
    virtual QString name() const = 0;
    /// Names the members that the journal keeps.
    virtual void code(Codec& /*codec*/) {}
    /// Visits the ids that it refers to.
    virtual void visitIds(const IdVisitor& /*visit*/) {}
    /// It is the whole reason for the step, so even a harmless step stops if it cannot be checked.
    virtual bool isEssential() const { return false; }
    /// What the undo of its step must check, for a step of that plan.
    virtual Premises forUndoOf(const QString& /*planId*/) const { return {}; }

    /// Why it no longer holds, in a sentence; empty if it does. Throws if that cannot be told.
    virtual Task<QString> objection(StepRun run) const = 0;
};

} // namespace tw
