#include "ui/access/ruledialog.h"

#include "services/access/capabilities.h"
#include "services/access/model.h"
#include "services/access/verdict.h"
#include "services/core/text.h"
#include "services/operations/permissions/permissions.h"
#include "ui/theme/theme.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/itempicker.h"

namespace tw {

void RuleDialog::edit(Shell& shell, const Record& item, const Record& grantee, QWidget* parent) {
    shell.read(
        parent, [item](Database& database) { return loadAccessModel(database, QStringList{item.id()}); },
        [&shell, item, grantee, parent](const AccessModel& model) {
            openOnHolder(shell, model, item, grantee, parent);
        });
}

void RuleDialog::openOnHolder(Shell& shell, const AccessModel& model, const Record& item, const Record& grantee,
                              QWidget* parent) {
    const AccessModel::Item* known = model.find(item.id());
    const AccessModel::Source source = known != nullptr ? model.sourceOf(*known) : AccessModel::Source();
    const std::shared_ptr<const Rules> rules = model.rules.value(source.holder);
    if (!rules) {
        shell.report(Tone::Warning, source.personal
                                        ? tr("A personal space has no rules. Move it to a project first.")
                                        : tr("Its rules have not been read yet. Choose “Read rules again” first."));
        return;
    }
    const Record holder = findRecord(shell.site.database(), {model.find(source.holder)->kind, source.holder});
    auto* dialog = new RuleDialog(shell, holder, *rules, source.scope, grantee, parent);
    if (holder.id() != item.id()) {
        dialog->addNote(tr("%1 takes its rules from %2, so a change is made there, for all that it governs.")
                            .arg(inQuotes(item.name()), sourcePhrase(model, *known)));
    }
}

RuleDialog::RuleDialog(Shell& shell, const Record& holder, Rules rules, const QString& scope, const Record& grantee,
                       QWidget* parent)
    : FormDialog(shell, tr("Rules of %1").arg(inQuotes(holder.name())), parent), m_kind(holder.kind()),
      m_rules(std::move(rules)), m_grid(new QGridLayout) {
    setMinimumWidth(640);
    m_grantee = addItem("grantee", tr("User or group"), {Kind::Group, Kind::GroupSet, Kind::User}, grantee);
    if (m_kind == Kind::Project) {
        m_scope = addChoice("scope", tr("Applies to"),
                            {{ownScope, tr("The project itself")},
                             {"workbooks", tr("Workbooks, as their default")},
                             {"datasources", tr("Data sources, as their default")},
                             {"flows", tr("Flows, as their default")}},
                            scope);
        connect(findChild<QComboBox*>("scope"), &QComboBox::currentIndexChanged, this, &RuleDialog::showCapabilities);
    }
    connect(findChild<ItemPicker*>("grantee"), &ItemPicker::picked, this, &RuleDialog::showCapabilities);
    m_grid->setHorizontalSpacing(14);
    m_grid->setVerticalSpacing(5);
    body().addSpacing(6);
    body().addLayout(m_grid);
    showCapabilities();
    openWith([this, site = &shell.site, holder]() -> PlanDialog::Planner {
        return [site, holder, change = enteredChange()](const std::stop_token& stop) {
            return planSetRules(site, holder, change, stop);
        };
    });
}

void RuleDialog::showCapabilities() {
    while (const std::unique_ptr<QLayoutItem> cell{m_grid->takeAt(0)}) {
        delete cell->widget();
    }
    m_modes.clear();
    const bool hasGrantee = !findChild<ItemPicker*>("grantee")->item().isNull();
    const QList<Capability>& capabilities = capabilitiesOf(kindInScope(m_scope(), m_kind));
    const int rows = int(capabilities.size() + 1) / 2;
    for (int index = 0; index < capabilities.size(); ++index) {
        const Capability& capability = capabilities[index];
        auto* box = m_modes[capability.name] = new QComboBox;
        box->setObjectName("mode:" + capability.name);
        box->setAccessibleName(capability.label);
        box->addItem(themeIcon("dash"), tr("Unspecified"), QString(""));
        box->addItem(themeIcon("check-lg", "good"), tr("Allowed"), "Allow");
        box->addItem(themeIcon("x-lg", "bad"), tr("Denied"), "Deny");
        box->setEnabled(hasGrantee);
        box->setCurrentIndex(hasGrantee ? std::max(0, box->findData(m_rules.value(keyFor(capability.name)))) : 0);
        m_grid->addWidget(plainLabel(capability.label), index % rows, index / rows * 2);
        m_grid->addWidget(box, index % rows, index / rows * 2 + 1);
    }
}

RuleKey RuleDialog::keyFor(const QString& capability) const {
    const Record grantee = m_grantee();
    return {m_scope(), kindName(grantee.kind()), grantee.id(), capability};
}

Rules RuleDialog::enteredChange() const {
    Rules change;
    for (const auto& [capability, box] : m_modes.asKeyValueRange()) {
        if (const QString mode = box->currentData().toString(); mode != m_rules.value(keyFor(capability))) {
            change[keyFor(capability)] = mode;
        }
    }
    if (change.isEmpty()) {
        throw Error(Fault::BadInput, tr("Nothing has been changed yet."));
    }
    return change;
}

} // namespace tw
