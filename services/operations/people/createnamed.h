#pragma once

#include "services/engine/change.h"

namespace tw {

/// Creates a user or a group, whose name is unique on the site.
class CreateNamed : public ItemChange {
public:
    explicit CreateNamed(Values values) : m_values(std::move(values)) {}

    void code(Codec& before, Codec& after) override;
    Effect effect() const override { return Creation{m_values}; }
    QStringList locks(Database& database, const Step& step) const override;
    Task<std::optional<Reading>> send(StepRun run) override;

protected:
    /// What is sent.
    virtual XmlNode element(const Stream& kind) const;
    const Values& values() const { return m_values; }
    /// Whether Tableau's reply has named the item that this step made.
    bool wasMade() const { return !m_madeId.isEmpty(); }
    /// The one that this step made, or else the one of its name. Null if there is none.
    Task<Record> readMadeOrNamesake(StepRun run);

private:
    Values m_values;
    QString m_madeId;
};

/// A step with no change yet, which later steps refer to by its placeholder. Throws Fault::BadInput for a bad name.
Step creationStep(Kind kind, const QString& name);

} // namespace tw
