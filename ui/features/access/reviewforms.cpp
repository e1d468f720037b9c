#include "ui/features/access/reviewforms.h"

#include "services/core/text.h"
#include "services/operations/catalog/catalog.h"
#include "services/reviews/sheets.h"
#include "services/reviews/start.h"
#include "ui/forms/projectpicker.h"
#include "ui/kit/formdialog.h"
#include "ui/kit/manual.h"
#include "ui/kit/savefile.h"
#include "ui/plans/operationform.h"
#include "ui/plans/plandialog.h"

#include <QCheckBox>

namespace tw {
namespace {

using RecordWrite = std::function<Task<>(const std::stop_token&)>;

FormDialog* reviewForm(const QString& title, QWidget* parent, const QString& mainText) {
    auto* form = new FormDialog(title, parent, mainText);
    setManualPage(form, "permissions.md");
    return form;
}

Launcher::OnError sayIn(FormDialog* form) {
    return [form](const Error& error) {
        form->mainButton().setEnabled(true);
        form->news().say(Tone::Bad, error.message());
    };
}

/// Opens a form whose main button writes to the cache. If the write is refused, the form stays open and shows why.
void openToWrite(OpenSite& site, FormDialog* form, const std::function<RecordWrite()>& make,
                 const std::function<CommandLine()>& command) {
    PlanDialog::offerCommands(*form, site, [command] { return QList{command()}; });
    form->onClick(&form->mainButton(), [&site, form, make] {
        site.launcher().start(form, make(), [form] { form->accept(); }, sayIn(form));
        form->mainButton().setEnabled(false);
    });
    form->open();
}

} // namespace

void askToStartReview(OpenSite& site, const PolicyFile& policy, QWidget* parent) {
    FormDialog* form = reviewForm(Tr::tr("Start an access review"), parent, Tr::tr("Start"));
    const auto name = form->addText("name", Tr::tr("Name"), {}, Tr::tr("Such as Finance, first quarter"));
    auto* projects = new ProjectPicker(site, ProjectPicker::TopLevel::NotOffered, {});
    const auto wholeSite = form->addFlag("wholeSite", Tr::tr("Review the whole site, split by project owner"));
    form->addField("project", Tr::tr("Or one project"), projects);
    QObject::connect(form->findChild<QCheckBox*>("wholeSite"), &QCheckBox::toggled, projects, &QWidget::setDisabled);
    const auto projectId = [wholeSite, projects] {
        return wholeSite() ? QString() : projects->chosenId(Tr::tr("Project"));
    };
    PlanDialog::offerCommands(*form, site, [=, &policy] {
        return QList{CommandLine{"review start", {name().trimmed()}}
                         .addOption("--in", projectId())
                         .addFlag("--site", wholeSite())
                         .addOption("--policy", policy.path())
                         .addOption("--output", "review.xlsx")};
    });
    form->addNote(Tr::tr("Tabwarden reads every permission rule in the project and its nested projects from Tableau, "
                         "and lists each one to be kept or revoked."));
    QObject::connect(&site.progress(), &Progress::changed, form, [form](const QString& text) {
        if (!form->mainButton().isEnabled()) {
            form->news().say(Tone::Plain, text);
        }
    });
    form->onClick(&form->mainButton(), [&site, &policy, form, name, projectId] {
        site.launcher().start(
            form,
            [&site, name = name().trimmed(), id = projectId(), rules = policy.reader()()](const std::stop_token& stop) {
                return startReview(&site, name, id, {}, stop, rules);
            },
            [&site, form](const StartedReview& started) {
                site.report(started.caveat.isEmpty() ? Tone::Good : Tone::Warning,
                            joinSentences(
                                {Tr::tr("The review has started. You can find it under Permissions > Access reviews."),
                                 started.caveat, started.remark}));
                form->accept();
            },
            sayIn(form));
        form->mainButton().setEnabled(false);
    });
    form->open();
}

Task<> recordDecisions(OpenSite* site, QString review, DecisionMaker make, QString reviewer, Tone ofReversals,
                       std::stop_token stop) {
    const QString account = co_await recordingAccount(site, stop);
    const auto stored = site->cache().write(
        [=](Store& store) { return decide(store, review, make(store.database()), {reviewer, account}); });
    if (const QString reversed = co_await stored; !reversed.isEmpty()) {
        site->report(ofReversals, reversed);
    }
}

void askToSaveSheet(OpenSite& site, const QString& review, QWidget* parent) {
    askWhereToSave(parent, "review.xlsx", {"Excel (*.xlsx)", "CSV (*.csv)"},
                   [&site, review, parent](const QString& path) {
                       site.read(
                           parent,
                           [review, path](Database& database) {
                               return writeReviewSheet(linesOf(database, reviewNamed(database, review)), path);
                           },
                           [&site, path](qint64) {
                               site.report(Tone::Good, Tr::tr("The spreadsheet has been saved to %1.").arg(path));
                           });
                   });
}

void askToReadSheet(OpenSite& site, const QString& review, QWidget* parent) {
    FormDialog* form = reviewForm(Tr::tr("Import decisions for %1").arg(inQuotes(review)), parent, Tr::tr("Import"));
    const auto path = form->addPath("file", Tr::tr("File"), {}, Tr::tr("Spreadsheets (*.xlsx *.csv)"));
    const auto reviewer = form->addText("by", Tr::tr("Decided by"));
    openToWrite(
        site, form,
        [&site, review, path, reviewer]() -> RecordWrite {
            const DecisionMaker read = [review, path = path()](Database& database) {
                return readReviewSheet(database, review, path);
            };
            return [&site, review, read, name = reviewer()](const std::stop_token& stop) {
                return recordDecisions(&site, review, read, name, Tone::Warning, stop);
            };
        },
        [=] { return CommandLine{"review decide", {review, path()}}.addOption("--by", reviewer().trimmed()); });
}

void askToCloseReview(OpenSite& site, const QString& review, QWidget* parent) {
    const QString folder =
        usualFolder().filePath(Tr::tr("Access review %1").arg(QDate::currentDate().toString(Qt::ISODate)));
    // A script need not name anyone, but a person who closes a review does.
    Operation closing = catalog()["review close"];
    std::ranges::find(closing.parameters, input::signedOffBy.name, &Parameter::name)->required = true;
    askForInputs(site, parent, closing, Tr::tr("Close the review %1").arg(inQuotes(review)),
                 Inputs().set(input::name, review), Inputs().set(input::output, folder));
}

void askToDiscardReview(OpenSite& site, const QString& review, QWidget* parent) {
    FormDialog* form = reviewForm(Tr::tr("Discard the review %1").arg(inQuotes(review)), parent, Tr::tr("Discard"));
    form->addNote(Tr::tr("The review's decisions are discarded too. Nothing changes in Tableau."));
    openToWrite(
        site, form,
        [&site, review]() -> RecordWrite {
            return [&site, review](const std::stop_token&) {
                return awaited(site.cache().write([review](Store& store) { discardReview(store, review); }));
            };
        },
        [review] { return CommandLine{"review discard", {review}}; });
}

} // namespace tw
