#include "services/access/capabilities.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/retiring/staleness.h"
#include "ui/features/retiring/retiring.h"
#include "ui/kit/manual.h"
#include "ui/kit/savefile.h"
#include "ui/plans/operationform.h"
#include "ui/plans/planform.h"

#include <QComboBox>
#include <QSpinBox>

namespace tw {
namespace {

Inputs inputsFor(const PolicyFile& policy) {
    return policy.path().isEmpty() ? Inputs() : Inputs().setTexts(policyInput, {policy.path()});
}

/// What the forms that start a campaign begin with.
struct CampaignDefaults {
    Inputs fixed;
    int idleDays = 0;
    bool hasMailServer = false;
};

Task<CampaignDefaults> readCampaignDefaults(OpenSite* site, const PolicyFile* policy, QString rule,
                                            std::stop_token stop) {
    CampaignDefaults defaults{inputsFor(*policy)};
    const auto reading =
        site->cache().read([read = policy->reader(), rule](Database&) { return read().limitsFor(rule).days; });
    defaults.idleDays = co_await reading;
    const Outcome<MailServer> mail = co_await attempt(site->mailServer(stop));
    defaults.hasMailServer = !mail.error;
    co_return defaults;
}

/// Adds the fields that both kinds of campaign have, and returns the function that reads them.
std::function<Inputs()> addCampaignFields(PlanForm* form, const CampaignDefaults& defaults, Kind kind,
                                          const QList<Record>& selected) {
    const bool isAboutUsers = kind == Kind::User;
    const auto onlySelected = selected.isEmpty()
                                  ? [] { return false; }
                                  : form->addFlag("only", Tr::tr("Only %1").arg(namesOf(selected)), true);
    const auto group =
        form->addOptionalItem("group", isAboutUsers ? Tr::tr("Only in the group") : Tr::tr("Only owned by"),
                              {Kind::Group}, Tr::tr("Optional: a group"));
    const auto days = form->addNumber("days", isAboutUsers ? Tr::tr("No sign-in for") : Tr::tr("Unused for"),
                                      defaults.idleDays, Tr::tr(" days"));
    const auto wait = form->addNumber("wait", Tr::tr("Then wait"), isAboutUsers ? 14 : 30, Tr::tr(" days"));
    form->findChild<QSpinBox*>("wait")->setMinimum(0);
    const auto words =
        form->addLines("message", Tr::tr("Your message"),
                       Tr::tr("Optional. In the email, this comes before the date and the instructions."));
    QList<Choice> ways{{"drafts", Tr::tr("Save drafts, to send from a mail program")},
                       {"send", Tr::tr("Send through the mail server in Settings")}};
    if (!isAboutUsers) {
        ways.append({"none", Tr::tr("None: I will tell the owners myself")});
    }
    const auto way = form->addChoice("way", Tr::tr("Mail"), ways, defaults.hasMailServer ? "send" : "drafts");
    const QString today = QDate::currentDate().toString(Qt::ISODate);
    const auto folder = form->addPath(
        "folder", Tr::tr("Folder"),
        usualFolder().filePath((isAboutUsers ? Tr::tr("Licences %1") : Tr::tr("Retiring %1")).arg(today)));
    const auto enableFolder = [form, way] { form->findChild<QWidget*>("folder")->setEnabled(way() == "drafts"); };
    QObject::connect(form->findChild<QComboBox*>("way"), &QComboBox::currentIndexChanged, form, enableFolder);
    enableFolder();
    return [=] {
        Inputs inputs = defaults.fixed;
        inputs.set(input::ofGroup, asPicked(group()))
            .set(input::days, QString::number(days()))
            .set(input::wait, QString::number(wait()))
            .set(input::send, way() == "send");
        if (onlySelected()) {
            inputs.set(input::onlyItems, selected);
        }
        if (!words().isEmpty()) {
            inputs.set(input::message, words().join('\n'));
        }
        return way() == "drafts" ? inputs.set(input::drafts, folder()) : inputs;
    };
}

void openRetiringForm(OpenSite& site, QWidget* parent, const CampaignDefaults& defaults,
                      const QList<Record>& selected) {
    auto* form = new PlanForm(site, Tr::tr("Start retiring stale workbooks"), parent);
    setManualPage(form, "retiring.md");
    const auto archive = form->addOptionalItem("target", Tr::tr("Archive project"), {Kind::Project},
                                               Tr::tr("Choose a project, or name a new one below"));
    const auto newArchive = form->addText("newArchive", Tr::tr("Or a new project"), {}, Tr::tr("Such as Archive"));
    const auto project = form->addOptionalItem("within", Tr::tr("Only in"), {Kind::Project},
                                               Tr::tr("Optional: a project, with its nested projects"));
    const auto common = addCampaignFields(form, defaults, Kind::Workbook, selected);
    form->addNote(Tr::tr("Each stale workbook is tagged “retiring”. Its owner can keep it by removing that tag in "
                         "Tableau. Nothing is archived until you finish the campaign."));
    form->openWith(catalog()["retire start"], [=] {
        Inputs inputs = common().set(input::destination, asPicked(archive())).set(input::within, asPicked(project()));
        return newArchive().trimmed().isEmpty() ? inputs : inputs.set(input::newArchive, newArchive());
    });
}

void openReclaimingForm(OpenSite& site, QWidget* parent, const CampaignDefaults& defaults,
                        const QList<Record>& selected) {
    auto* form = new PlanForm(site, Tr::tr("Warn inactive users"), parent);
    setManualPage(form, "licences.md");
    QList<Choice> roles;
    for (const QString& role : QStringList{"Unlicensed", "Viewer", "Explorer", "ExplorerCanPublish"}) {
        roles.append({role, roleLabel(role)});
    }
    const auto role = form->addChoice("role", Tr::tr("New site role"), roles);
    const auto common = addCampaignFields(form, defaults, Kind::User, selected);
    form->addNote(Tr::tr("Each user is told to sign in before the date. Nobody loses their licence until you reclaim "
                         "it under People > Warned users. Administrators are left out. So are users who own content or "
                         "get subscriptions or alerts, unless you selected them."));
    form->openWith(catalog()["reclaim start"], [=] { return common().set(input::newRole, role()); });
}

} // namespace

HandBuiltForms retireForms(PolicyFile& policy) {
    HandBuiltForms forms;
    const auto addStart = [&](const QString& id, const QString& rule, decltype(&openRetiringForm) open) {
        forms[id] = [&policy, rule, open](OpenSite& site, QWidget* parent, const QList<Record>& selected) {
            site.run(
                parent,
                [&site, &policy, rule](const std::stop_token& stop) {
                    return readCampaignDefaults(&site, &policy, rule, stop);
                },
                [&site, parent, open, selected](const CampaignDefaults& defaults) {
                    open(site, parent, defaults, selected);
                });
        };
    };
    addStart("retireStart", "stale", openRetiringForm);
    addStart("reclaimStart", "inactive-users", openReclaimingForm);
    for (const char* command : {"retire finish", "retire purge", "reclaim finish"}) {
        const Operation& operation = catalog()[command];
        forms[operation.entries.first().id] = [&policy, &operation](OpenSite& site, QWidget* parent,
                                                                    const QList<Record>&) {
            setManualPage(askForInputs(site, parent, operation, operation.entries.first().title, inputsFor(policy)),
                          operation.command.startsWith("retire") ? "retiring.md" : "licences.md");
        };
    }
    return forms;
}

} // namespace tw
