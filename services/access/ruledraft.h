#pragma once

#include "services/access/model.h"
#include "services/access/templates.h"

namespace tw {

/// The rules of some items of one kind while they are being edited. A row is one grantee in one scope; see `RuleKey`.
class RuleDraft {
public:
    struct Holder {
        AccessModel::Item item;
        Rules before;
        Rules after;
    };

    RuleDraft() = default;
    /// Items that a lock or tabs govern are left out or, if one holder governs all, replaced by it. Throws
    /// Fault::BadInput if that leaves nothing, several kinds, or rules that have not been read.
    RuleDraft(Database& database, const QStringList& itemIds);

    const AccessModel& model() const { return m_model; }
    const QList<Holder>& holders() const { return m_holders; }
    Kind kind() const { return m_holders.first().item.kind; }
    /// The scope that counts for the items that were asked for.
    const QString& firstScope() const { return m_firstScope; }
    /// Why the holders are not those items. Empty if they are.
    const QString& note() const { return m_note; }

    /// Groups, group sets and then users, by name. A row stays when its last rule is unset.
    QStringList rowsIn(const QString& scope) const;
    void addRow(const QString& rowId) { m_rows << rowId; }
    /// Nothing if the holders differ.
    std::optional<QString> modeOf(const RuleKey& key) const;
    bool isEdited(const RuleKey& key) const;
    bool hasEditsIn(const QString& scope) const;
    /// Empty unless the row equals that template in every holder.
    QString templateOf(const QString& rowId) const;

    /// From unspecified to allowed to denied, and round again.
    void cycle(const RuleKey& key);
    void useTemplate(const QString& rowId, const QString& name);
    /// Makes the scope of every holder equal to those of the rules that it can have, whatever their own scope.
    void replace(const QString& scope, const Rules& rules);

private:
    void noteRowsOf(const Rules& rules);

    AccessModel m_model;
    RuleTemplates m_templates;
    QList<Holder> m_holders;
    QSet<QString> m_rows;
    QString m_firstScope = ownScope;
    QString m_note;
};

/// The rules that count for an item, or a project's defaults if `kind` is not the item's own. Throws Fault::BadInput if
/// they are not known.
Rules rulesToCopy(Database& database, const QString& itemId, Kind kind);

} // namespace tw
