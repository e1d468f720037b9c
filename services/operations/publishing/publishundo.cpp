// The steps that take a publish back.

#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/publishing/contentpremises.h"
#include "services/operations/publishing/deletion.h"
#include "services/operations/publishing/publishchange.h"

namespace tw {

QList<Step> Publish::reverse(const Reversal& reversal) const {
    if (!m_intent.overwrites) {
        return {deletionOfNew(reversal)};
    }
    // Up to record format 7, `publish --overwrite` saved nothing.
    return m_saved.file.isEmpty() ? QList<Step>() : QList{restorationOfFile(reversal)};
}

Step Publish::deletionOfNew(const Reversal& reversal) const {
    const Step& step = reversal.step;
    LeftItem left = leftBy(reversal);
    QStringList tags = left.record.tags() + m_intent.tags;
    tags.removeDuplicates();
    left.record.set(field::tags, tags);
    QStringList known = m_intent.formerKeys;
    if (!m_leftLogins) {
        known << part::connection << part::password;
    }
    const ItemLogins logins = m_leftLogins.value_or(ItemLogins());
    for (const auto& [part, some] : {std::pair(part::connection, logins.all), {part::password, logins.embedded}}) {
        for (const Login& login : some) {
            known << loginKey(part, login);
        }
    }
    Step back = deleteContentStep(step.item, step.name, {m_landed ? versionOf(left.record) : QString(), known});
    back.premises = {hasValues(step.item, left.values), notChangedSince(left.at, m_landed ? m_landed->revision : 0)};
    back.premises << hasRulesAsLeft(step, left);
    return back;
}

Step Publish::restorationOfFile(const Reversal& reversal) const {
    const Step& step = reversal.step;
    const Inventory& saved = m_saved.inventory;
    const Landed landed = m_landed.value_or(Landed{.revision = m_replaced.revision > 0 ? m_replaced.revision + 1 : 0});
    Undoing undoing{.revision = m_replaced.revision, .logins = m_leftLogins, .ownHazards = m_reverseHazards};
    for (const QString& key : step.status == StepStatus::Done ? QStringList() : m_replaced.kept.keys()) {
        if (landed.values.has(key) && landed.values[key] != m_replaced.kept[key]) {
            undoing.left.set(key, landed.values[key]);
            undoing.wanted.set(key, saved.values[key]);
        }
    }
    const bool hasShownTabs = m_replaced.kept[field::showTabs] == "true";
    for (const Belonging& each : saved.belongings) {
        const bool isOfView = !each.view.isEmpty();
        const bool wasLost =
            landed.dropped.value_or(QStringList()).contains(each.identity()) ||
            (isOfView && (!landed.views.contains(each.view) || (each.part == part::rules && hasShownTabs)));
        if (wasLost && canBePutBack(each)) {
            undoing.belongings << each;
        }
    }
    PublishIntent back{.origin = m_saved.origin(reversal.database),
                       .values = {{field::name, saved.values.valueOr(field::name, step.name)},
                                  {field::projectId, saved.values[field::projectId]}},
                       .hiddenSheets = m_saved.hiddenSheets.value_or(QStringList()),
                       .shownSheets = saved.views.keys(),
                       .skipsConnectionCheck = true,
                       .overwrites = true,
                       .replacesSettings = m_intent.replacesSettings,
                       .unwantedTags = m_intent.tags,
                       .formerLogins = passwordsIn(saved),
                       .formerViews = saved.views,
                       .undoing = undoing};
    back.unwantedTags.removeIf([&saved](const QString& tag) { return saved.tags.contains(tag); });
    for (const Belonging& each : m_intent.undoing ? m_intent.undoing->belongings : QList<Belonging>()) {
        back.formerKeys << each.key;
    }
    back.tags = m_intent.unwantedTags;
    back.tags.removeIf([&saved](const QString& tag) { return !saved.tags.contains(tag); });
    Values left;
    for (const QString& key :
         back.replacesSettings ? QStringList{field::description, field::showTabs} : QStringList()) {
        if (m_intent.values.has(key)) {
            back.values.set(key, saved.values[key]);
            left.set(key, m_intent.values[key]);
        }
    }
    return {
        step.item,
        step.name,
        std::make_shared<Publish>(publishing::restoreFile, back,
                                  Replaced{step.item.id, step.leftAt, landed.revision, m_sentGist}),
        Tr::tr("Publish it as it was, from its backup."),
        step.item.kind() == Kind::Flow || !m_saved.file.endsWith('x')
            ? QString()
            : Tr::tr("If it has an extract, the extract goes back to the data that it had when the backup was made."),
        left.isEmpty() ? Premises() : Premises{hasValues(step.item, left)}};
}

} // namespace tw
