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
    /// The XML element that the request sends.
    virtual XmlNode element(const Stream& kind) const;
    const Values& values() const { return m_values; }
    /// Whether Tableau's reply has named the item that this step made.
    bool wasMade() const { return !m_madeId.isEmpty(); }
    /// Reads the item that this step created or, if none is known, the item with the step's name. Null if there is
    /// none.
    Task<Record> readMadeOrNamesake(StepRun run);

private:
    Values m_values;
    QString m_madeId;
};

/// Returns a step that creates an item, with `change` still to be set. Later steps refer to the item by its
/// placeholder. Throws Fault::BadInput for a bad name.
Step creationStep(Kind kind, const QString& name);

} // namespace tw
