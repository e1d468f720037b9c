#pragma once

#include "services/core/text.h"
#include "services/operations/content/editchange.h"
#include "services/retiring/reclaiming.h"
#include "services/retiring/retirement.h"

namespace tw {

/// The move to the archive at the end of a workbook's waiting period. A workbook counts as archived because the plan
/// history has this step, and restoring it uses what the step recorded.
class ArchiveMove : public Edit {
public:
    ArchiveMove() : Edit("move") {}
    ArchiveMove(const Retirement& retirement, ItemEdit edit)
        : Edit(Kind::Workbook, std::move(edit)), m_retirement(retirement.number),
          m_owner(retirement.workbook[field::ownerId]), m_tags(retirement.workbook.tags()) {}

    QString action() const override { return retireAction; }
    QString heading() const override { return Tr::tr("Move to the archive"); }
    QList<CommandLine> commands(const Step& /*step*/) const override { return {}; }

    void code(Codec& before, Codec& after) override {
        Edit::code(before, after);
        before("had_owner", m_owner);
        before("had_tags", m_tags);
        after(journalkey::retirement, m_retirement);
    }

    const QString& formerOwner() const { return m_owner; }
    const QStringList& formerTags() const { return m_tags; }

private:
    qint64 m_retirement = 0;
    QString m_owner;
    QStringList m_tags;
};

/// The change of site role at the end of a user's waiting period. A licence counts as reclaimed because the plan
/// history has this step.
class RoleLowering : public Edit {
public:
    RoleLowering() : Edit("role") {}
    RoleLowering(const Wait& wait, ItemEdit edit) : Edit(Kind::User, std::move(edit)), m_wait(wait.number) {}

    QString action() const override { return reclaimAction; }
    QString heading() const override { return Tr::tr("Reclaim the licence"); }
    QList<CommandLine> commands(const Step& /*step*/) const override { return {}; }

    void code(Codec& before, Codec& after) override {
        Edit::code(before, after);
        after(journalkey::retirement, m_wait);
    }

private:
    qint64 m_wait = 0;
};

} // namespace tw
