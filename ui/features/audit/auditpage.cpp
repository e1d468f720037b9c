#include "ui/features/audit/auditpage.h"

#include "services/audit/auditexport.h"
#include "services/core/text.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/fixes/fixes.h"
#include "services/transfer/filesink.h"
#include "ui/forms/taskdialog.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/kit/formdialog.h"
#include "ui/kit/savefile.h"
#include "ui/kit/splitter.h"
#include "ui/kit/tableview.h"
#include "ui/kit/theme.h"
#include "ui/plans/rowbuttons.h"
#include "ui/tables/filterbar.h"
#include "ui/tables/reportview.h"
#include "ui/tables/tables.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QLocale>
#include <QRegularExpression>

namespace tw {
namespace {

Report saveAudit(const QList<AuditResult>& results, const QString& folder, const QString& suffix, bool perOwner) {
    const qsizetype files = perOwner ? exportAuditPerOwner(results, folder, suffix).rows.size() : 1;
    if (!perOwner) {
        exportAudit(
            results, Tr::tr("Tableau audit"),
            FreshPaths().in(folder, Tr::tr("Audit %1").arg(QDate::currentDate().toString(Qt::ISODate)), suffix));
    }
    return {.summary = Tr::tr("Saved %Ln file(s).", nullptr, int(files))};
}

} // namespace

AuditPage::AuditPage(OpenSite& site, Tables& tables, Navigator& navigator, PolicyFile& policy,
                     SettingsPages& settingsPages)
    : m_site(site), m_navigator(navigator), m_policy(policy), m_settingsPages(settingsPages), m_rules(new QTreeWidget),
      m_policyName(plainLabel({}, "muted")), m_title(plainLabel({}, "heading")), m_meaning(wrappedLabel({}, "muted")),
      m_everything(new QCheckBox(tr("Include accepted and unknown"))), m_findings(tables.report(tr("Findings"))),
      m_selectAll(m_findings->footer().addButton("selectAll", tr("Select all"))),
      m_fix(m_findings->footer().addButton("fix", {})),
      m_accept(m_findings->footer().addButton("accept", tr("Accept…"))), m_reloader(site, [this]() -> Reloader::Read {
          return [this, policy = m_policy.reader()](Database& database) -> Reloader::Apply {
              return [this, counts = countFindings(database, policy())] { showCounts(counts); };
          };
      }) {
    m_findings->table().setObjectName("findings");
    m_findings->footer().addActionButtons({"retireStart", "reclaimStart", "tellOwners", "tellUsers"});

    m_accept->setToolTip(tr("Stops reporting the selected findings for a time, by adding an exception with your reason "
                            "to the policy file"));
    m_fix->setToolTip(tr("Previews the fix for the selected findings"));
    m_title->setMinimumWidth(60);
    QPushButton* report = button("auditReport", tr("Export report…"));
    QHBoxLayout* about = row({m_meaning, m_everything}, {12, 4, 10, 0});
    about->setStretch(0, 1);
    QVBoxLayout* main = column(
        nullptr, {panel(row({m_title, nullptr, report}, {12, 10, 10, 0}), "sheet"), panel(about, "sheet"), m_findings});
    main->setStretch(2, 1);
    Splitter* splitter = tables.splitter("audits")->withPanes(makeRuleList(), panel(main), {260, 1000});
    column(this, {splitter});
    setFocusProxy(m_rules);
    m_reloader.followVisibilityOf(this);
    connect(&policy, &PolicyFile::changed, this, [this] {
        m_reloader.restart();
        listRules();
        showPolicyName();
        m_findings->replaceSource(findingsSource());
    });
    connect(&m_reloader, &Reloader::failed, this, [this] { showCounts({}); });
    connect(m_everything, &QCheckBox::toggled, this, [this] { m_findings->replaceSource(findingsSource()); });
    connect(m_selectAll, &QToolButton::clicked, &m_findings->table(), &QTableView::selectAll);
    connect(m_fix, &QToolButton::clicked, this, &AuditPage::fix);
    connect(m_accept, &QToolButton::clicked, this, &AuditPage::accept);
    connect(report, &QPushButton::clicked, this, &AuditPage::exportReport);
    connect(&m_findings->table(), &TableView::chosen, this, &AuditPage::enableButtons);
    listRules();
    showPolicyName();
    showFindings();
}

void AuditPage::showLocation(const Location& location) {
    if (!location.part.isEmpty() && std::exchange(m_rule, location.part) != location.part) {
        m_findings->filters().clear();
        showFindings();
    }
    const QSignalBlocker quiet(m_rules);
    m_rules->setCurrentItem(
        m_rules->topLevelItem(int(std::ranges::find(m_listed, m_rule, &AuditRule::id) - m_listed.begin())));
}

QWidget* AuditPage::makeRuleList() {
    m_rules->setObjectName("rules");
    m_rules->setAccessibleName(tr("Audit rules"));
    m_rules->setColumnCount(2);
    m_rules->setHeaderHidden(true);
    m_rules->setIndentation(8);
    m_rules->header()->setStretchLastSection(false);
    m_rules->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_rules->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(m_rules, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        m_navigator.go({"audits", m_listed.value(m_rules->indexOfTopLevelItem(item)).id});
    });
    QPushButton* policy = button("policy", tr("Policy…"));
    connect(policy, &QPushButton::clicked, this, [this] { m_settingsPages.open(this, "policy"); });
    m_policyName->setMinimumWidth(40);
    QVBoxLayout* side =
        column(nullptr, {m_rules, panel(row({m_policyName, nullptr, policy}, {10, 5, 8, 5}), "footer")});
    side->setContentsMargins(0, 8, 0, 0);
    return panel(side);
}

void AuditPage::listRules() {
    Policy policy;
    for (const SavedQuestion& question : m_policy.questions()) {
        policy.questions[question.name] = question;
    }
    m_listed = auditRules(policy);
    const QSignalBlocker quiet(m_rules);
    m_rules->clear();
    for (const AuditRule& rule : std::as_const(m_listed)) {
        auto* item = new QTreeWidgetItem(m_rules, {rule.title, "…"});
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setToolTip(0, plainToolTip(rule.meaning));
    }
    const bool isGone = std::ranges::count(m_listed, m_rule, &AuditRule::id) == 0;
    showLocation({.part = isGone ? m_listed.first().id : m_rule});
}

void AuditPage::showCounts(const QList<RuleCount>& counts) {
    for (int index = 0; index < m_listed.size(); ++index) {
        const auto count =
            std::ranges::find(counts, m_listed[index].id, [](const RuleCount& each) { return each.rule.id; });
        QString text = m_listed[index].needsFiles ? tr("not run") : tr("off");
        if (counts.isEmpty()) {
            text.clear();
        } else if (count != counts.end()) {
            text = count->findings == 0 && count->isIncomplete
                       ? tr("unknown")
                       : QLocale().toString(count->findings) + (count->isIncomplete ? "+" : "");
        }
        m_rules->topLevelItem(index)->setText(1, text + ' ');
    }
}

void AuditPage::showPolicyName() {
    const QString name = m_policy.path().isEmpty() ? tr("Default policy") : QFileInfo(m_policy.path()).fileName();
    m_policyName->setText(m_policy.days() > 0 ? Tr::tr("%1, %Ln day(s)", nullptr, m_policy.days()).arg(name) : name);
}

void AuditPage::showFindings() {
    const auto found = std::ranges::find(m_listed, m_rule, &AuditRule::id);
    const AuditRule rule = found == m_listed.end() ? AuditRule{m_rule, m_rule} : *found;
    m_meaning->setText(tr("%1 severity. %2").arg(sentenceCase(rule.severity), rule.meaning));
    m_title->setText(rule.title);
    m_findings->table().setAccessibleName(rule.title);
    const std::optional<Fix> fix = fixFor(catalog(), {rule.id});
    m_fix->setText(fix ? fix->label : QString());
    m_fix->setVisible(fix.has_value());
    const bool isAboutUsers = rule.id == "inactive-users";
    m_findings->findChild<QWidget*>("retireStartButton")->setVisible(rule.id == "stale");
    m_findings->findChild<QWidget*>("reclaimStartButton")->setVisible(isAboutUsers);
    m_findings->findChild<QWidget*>("tellUsersButton")->setVisible(isAboutUsers);
    m_findings->findChild<QWidget*>("tellOwnersButton")->setVisible(!isAboutUsers);
    m_findings->setSource(findingsSource());
}

ReportView::Source AuditPage::findingsSource() const {
    return [id = m_rule, read = m_policy.reader(), everything = m_everything->isChecked()](Database& database) {
        const Policy policy = read();
        if (!policy.limitsFor(id).enabled) {
            return Report{.summary = tr("This audit is turned off in the audit policy.")};
        }
        Report report = auditReport(runAudits(database, policy, {id}), everything);
        if (id == "missing-descriptions") {
            // Add an empty description column, so that it can be filled in after an export.
            report.table.columns.description();
            for (QVariantList& row : report.table.rows) {
                row << QVariant();
            }
        }
        return report;
    };
}

void AuditPage::enableButtons() {
    const bool hasChoice = !chosenFindings().isEmpty();
    m_selectAll->setEnabled(m_findings->table().model()->rowCount() > 0);
    m_fix->setEnabled(hasChoice && m_site.isWritable());
    m_accept->setEnabled(hasChoice);
}

QList<Finding> AuditPage::chosenFindings() const {
    const TableView& table = m_findings->table();
    QList<Finding> findings;
    for (const int row : table.selectedRowNumbers()) {
        const auto cell = [&](const char* key) { return table.cell(row, key).toString(); };
        if (cell("verdict") == "finding") {
            findings << Finding{.item = {findKind(cell("kind")), cell("id")}};
        }
    }
    return findings;
}

void AuditPage::fix() {
    m_site.read(
        this, [findings = chosenFindings()](Database& database) { return itemsOf(database, findings); },
        [this, rule = m_rule](const QList<Record>& items) {
            if (!items.isEmpty()) {
                openFix(m_site, this, m_policy, rule, items);
            }
        });
}

void AuditPage::accept() {
    const QList<Finding> findings = chosenFindings();
    auto* form = new FormDialog(Tr::tr("Accept %Ln finding(s)", nullptr, int(findings.size())), this, tr("Accept"));
    const auto reason = form->addText("reason", tr("Reason"));
    const auto days = form->addNumber("days", tr("Accept for"), 90, tr(" days"));
    const auto path = form->addPath("file", tr("Policy file"), m_policy.pathToSave(), tr("JSON (*.json)"));
    form->openToRun(
        [=, this, rule = m_rule] {
            QList<Policy::Exception> exceptions;
            for (const Finding& finding : findings) {
                exceptions.append({rule, finding.item.id, reason(), QDate::currentDate().addDays(days())});
            }
            addExceptions(path(), exceptions);
            m_policy.set(path(), m_policy.days());
        },
        [=, this, rule = m_rule] {
            CommandLine line{
                "accept", {rule}, {{"--reason", reason()}, {"--for", QString::number(days())}, {"--policy", path()}}};
            for (const Finding& finding : findings) {
                line.arguments << finding.item.id;
            }
            return m_site.withProfile({line});
        });
}

void AuditPage::exportReport() {
    auto* form = new FormDialog(tr("Export the audit report"), this, tr("Export"));
    const auto format = form->addChoice(
        "format", tr("Format"),
        {{"html", tr("Web page (HTML)")}, {"xlsx", tr("Excel, with a tab for each audit")}, {"csv", tr("CSV")}});
    const auto folder = form->addPath("folder", tr("Folder"), usualFolder().path());
    const auto perOwner = form->addFlag("perOwner", tr("Save a separate file for each owner"));
    form->openToRun(
        [=, this] {
            TaskDialog::run(
                m_site, this, tr("Exporting the audit report"), folder(),
                [cache = &m_site.cache(), policy = m_policy.reader()(), to = folder(), suffix = format(),
                 each = perOwner()](const OnProgress&, const std::stop_token& stop) {
                    return awaited(cache->read(
                        [=](Database& database) { return saveAudit(runAudits(database, policy), to, suffix, each); },
                        stop));
                });
        },
        [=, this] {
            CommandLine line{"audit", {"all"}};
            perOwner() ? line.addOption("--per-owner", folder()).addOption("--as", format())
                       : line.addOption("--output", folder() + "/audit." + format());
            return m_site.withProfile(
                {line.addOption("--policy", m_policy.path())
                     .addOption("--days", m_policy.days() > 0 ? QString::number(m_policy.days()) : QString())});
        });
}

} // namespace tw
