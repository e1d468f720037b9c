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

void openStartForm(OpenSite& site, QWidget* parent, const Inputs& fixed, int idleDays, const QList<Record>& selected) {
    auto* form = new PlanForm(site, Tr::tr("Start retiring stale workbooks"), parent);
    setManualPage(form, "retiring.md");
    const auto archive = form->addItem("target", Tr::tr("Archive project"), {Kind::Project});
    const auto onlySelected = selected.isEmpty()
                                  ? [] { return false; }
                                  : form->addFlag("only", Tr::tr("Only %1").arg(namesOf(selected)), true);
    const auto days = form->addNumber("days", Tr::tr("Unused for"), idleDays, Tr::tr(" days"));
    const auto wait = form->addNumber("wait", Tr::tr("Then wait"), 30, Tr::tr(" days"));
    form->findChild<QSpinBox*>("wait")->setMinimum(0);
    const auto words = form->addLines(
        "message", Tr::tr("Your message"),
        Tr::tr("Optional. In the email, this comes before the date and the instructions for keeping a workbook."));
    const auto way = form->addChoice("way", Tr::tr("Mail"),
                                     {{"drafts", Tr::tr("Save drafts, to send from a mail program")},
                                      {"send", Tr::tr("Send through the mail server in Settings")},
                                      {"none", Tr::tr("None: I will tell the owners myself")}});
    const auto folder =
        form->addPath("folder", Tr::tr("Folder"),
                      usualFolder().filePath(Tr::tr("Retiring %1").arg(QDate::currentDate().toString(Qt::ISODate))));
    QObject::connect(form->findChild<QComboBox*>("way"), &QComboBox::currentIndexChanged, form,
                     [form, way] { form->findChild<QWidget*>("folder")->setEnabled(way() == "drafts"); });
    form->addNote(Tr::tr("Each stale workbook is tagged “retiring”. Its owner can keep it by removing that tag in "
                         "Tableau. Nothing is archived until you finish the campaign."));
    form->openWith(catalog()["retire start"], [=] {
        Inputs inputs = fixed;
        inputs.set(input::destination, asPicked(archive()))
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
    });
}

} // namespace

HandBuiltForms retireForms(PolicyFile& policy) {
    HandBuiltForms forms;
    forms["retireStart"] = [&policy](OpenSite& site, QWidget* parent, const QList<Record>& selected) {
        site.read(
            parent, [read = policy.reader()](Database&) { return read().limitsFor("stale").days; },
            [&site, parent, fixed = inputsFor(policy), selected](int days) {
                openStartForm(site, parent, fixed, days, selected);
            });
    };
    for (const char* command : {"retire finish", "retire purge"}) {
        const Operation& operation = catalog()[command];
        forms[operation.entries.first().id] = [&policy, &operation](OpenSite& site, QWidget* parent,
                                                                    const QList<Record>&) {
            setManualPage(askForInputs(site, parent, operation, operation.entries.first().title, inputsFor(policy)),
                          "retiring.md");
        };
    }
    return forms;
}

} // namespace tw
