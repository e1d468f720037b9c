#include "ui/features/access/ruledialog.h"

#include "services/access/capabilities.h"
#include "services/access/model.h"
#include "services/access/verdict.h"
#include "services/core/text.h"
#include "services/operations/permissions/permissions.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"
#include "ui/kit/theme.h"

namespace tw {

void RuleDialog::edit(OpenSite& site, const Record& item, const ItemRef& grantee, QWidget* parent) {
    site.read(
        parent, [item, grantee](Database& database) { return read(database, item, grantee); },
        [&site, parent](const Start& start) {
            if (start.rules) {
                new RuleDialog(site, start, parent);
            } else {
                site.report(Tone::Warning,
                            start.source.personal
                                ? tr("A personal space has no rules. Move it to a project first.")
                                : tr("Its rules have not been read yet. Choose “Read rules again” first."));
            }
        });
}

RuleDialog::Start RuleDialog::read(Database& database, const Record& item, const ItemRef& grantee) {
    const AccessModel model = loadAccessModel(database, QStringList{item.id()});
    const AccessModel::Item* known = model.find(item.id());
    if (known == nullptr) {
        return {};
    }
    Start start{.source = model.sourceOf(*known), .grantee = findRecord(database, grantee)};
    start.rules = model.rules.value(start.source.holder);
    if (start.rules) {
        start.holder = findRecord(database, {model.find(start.source.holder)->kind, start.source.holder});
    }
    if (start.rules && start.holder.id() != item.id()) {
        start.note = tr("%1 takes its rules from %2, so a change is made there, for all that it governs.")
                         .arg(inQuotes(item.name()), sourcePhrase(model, *known));
    }
    return start;
}

RuleDialog::RuleDialog(OpenSite& site, const Start& start, QWidget* parent)
    : PlanForm(site, tr("Rules of %1").arg(inQuotes(start.holder.name())), parent), m_kind(start.holder.kind()),
      m_rules(*start.rules), m_grid(new QGridLayout) {
    setManualPage(this, "access.md");
    if (!start.note.isEmpty()) {
        addNote(start.note);
    }
    setMinimumWidth(640);
    m_grantee = addItem("grantee", tr("User or group"), {Kind::Group, Kind::GroupSet, Kind::User}, start.grantee);
    if (m_kind == Kind::Project) {
        m_scope = addChoice("scope", tr("Applies to"),
                            {{ownScope, tr("The project itself")},
                             {"workbooks", tr("Workbooks, as their default")},
                             {"datasources", tr("Data sources, as their default")},
                             {"flows", tr("Flows, as their default")}},
                            start.source.scope);
        connect(findChild<QComboBox*>("scope"), &QComboBox::currentIndexChanged, this, &RuleDialog::showCapabilities);
    }
    connect(findChild<ItemPicker*>("grantee"), &ItemPicker::picked, this, &RuleDialog::showCapabilities);
    m_grid->setHorizontalSpacing(14);
    m_grid->setVerticalSpacing(5);
    body().addSpacing(6);
    body().addLayout(m_grid);
    showCapabilities();
    openWith([this, &site, holder = start.holder]() -> PlanDialog::Planner {
        return [&site, holder, change = enteredChange()](const std::stop_token& stop) {
            return planSetRules(&site, holder, change, stop);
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
