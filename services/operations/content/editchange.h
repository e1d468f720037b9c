#pragma once

#include "services/operations/permissions/setrules.h"

namespace tw {

class Edit : public ItemChange {
public:
    explicit Edit(QString action) : m_action(std::move(action)) {}
    /// A column that `edit.before` lacks is set without checking its current value.
    Edit(Kind kind, ItemEdit edit);

    /// All the names that `action` can return.
    static const QStringList& actions();

    QString action() const override { return m_action; }
    void code(Codec& before, Codec& after) override;
    void visitIds(const IdVisitor& visit) override { visitIdsIn(m_edit.after, visit); }
    Effect effect() const override { return m_edit; }
    void expectVersion(const QString& version) override { m_version = version; }

    QStringList locks(Database& database, const Step& step) const override;
    bool runsAlone(const Step& step) const override { return step.item.kind() == Kind::Project && m_edit.relocates(); }
    /// In an undo, a user's site role must be restored first, because only a licensed user can be given content back.
    bool isPrerequisite() const override { return m_edit.after.has(field::siteRole); }
    /// The permissions that a project's lock replaced when the item was moved.
    const QList<SavedRules>& overwritten() const { return m_overwritten; }

    Task<Reading> look(StepRun run) override;
    Task<> save(StepRun run) override;
    Task<std::optional<Reading>> send(StepRun run) override;
    QList<Step> reverse(const Reversal& reversal) const override;
    QList<CommandLine> commands(const Step& step) const override;

private:
    QString m_action;
    ItemEdit m_edit;
    /// The version that the item must still have, if the edit comes from an exported list.
    QString m_version;
    /// The edit is part of an undo, which must not overwrite permissions that someone has set since.
    bool m_sparesRules = false;
    /// The id of the locked project that governed the item's old location, or empty if there was none.
    std::optional<QString> m_lockLeft;
    QList<SavedRules> m_overwritten;
    /// The `Login::key` of each embedded credential that the change of owner drops.
    QStringList m_embeddedLogins;
};

/// Describes the edit in sentences, such as "Move from “Sales” to “Archive”."
QString describeEdit(Database& database, Kind kind, const ItemEdit& edit);

/// Builds the request that gives the item these values. `item` must have just been read from the server.
Task<Request> updateRequest(StepRun run, Record item, Values values);

} // namespace tw
