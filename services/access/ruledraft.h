#pragma once

#include "services/access/model.h"
#include "services/access/templates.h"

namespace tw {

/// Unsaved edits to the permissions of some items of one kind. A row is one user or group in one scope; see `RuleKey`.
class RuleDraft {
public:
    struct Holder {
        AccessModel::Item item;
        Rules before;
        Rules after;
    };

    RuleDraft() = default;
    /// Items that take their rules from a locked project or a tabbed workbook are left out. If all the items take them
    /// from the same one, that one is edited instead. Throws Fault::BadInput if nothing is left to edit, the items are
    /// of several kinds, or their rules have not been read.
    RuleDraft(Database& database, const QStringList& itemIds);

    const AccessModel& model() const { return m_model; }
    const QList<Holder>& holders() const { return m_holders; }
    Kind kind() const { return m_holders.first().item.kind; }
    /// The scope that applies to the items that were requested.
    const QString& firstScope() const { return m_firstScope; }
    /// Explains why the holders differ from the requested items. Empty if they are the same.
    const QString& note() const { return m_note; }

    /// The ids of the rows: groups, group sets and then users, each by name. A row stays when its last rule is unset.
    QStringList rowsIn(const QString& scope) const;
    void addRow(const QString& rowId) { m_rows << rowId; }
    /// "Allow", "Deny", or empty for unspecified. Nothing if the holders differ.
    std::optional<QString> modeOf(const RuleKey& key) const;
    bool isEdited(const RuleKey& key) const;
    bool hasEditsIn(const QString& scope) const;
    /// Whether a template has set the cell's whole row, or a copy its whole scope. The draft then decides the cell even
    /// if it has not changed it.
    bool isSetWhole(const RuleKey& key) const;
    bool setsAnyWhole(const QString& scope) const;
    /// The name of the template that the row matches in every holder, or empty if there is none.
    QString templateOf(const QString& rowId) const;

    /// Moves a capability from unspecified to allowed to denied, and back to unspecified.
    void cycle(const RuleKey& key);
    void useTemplate(const QString& rowId, const QString& name);
    /// Replaces that scope's rules in every holder with `rules`, whatever scope they come from. Capabilities that do
    /// not exist in that scope are dropped.
    void replace(const QString& scope, const Rules& rules);

private:
    void noteRowsOf(const Rules& rules);

    AccessModel m_model;
    RuleTemplates m_templates;
    QList<Holder> m_holders;
    QSet<QString> m_rows;
    /// Ids of rows, and scopes.
    QSet<QString> m_setWhole;
    QString m_firstScope = ownScope;
    QString m_note;
};

/// The rules that apply to an item or, for a project, its default permissions for `kind`. Throws Fault::BadInput if
/// they are not known.
Rules rulesToCopy(Database& database, const QString& itemId, Kind kind);

} // namespace tw
