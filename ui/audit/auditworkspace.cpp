#include "ui/audit/auditworkspace.h"

#include "services/audit/auditexport.h"
#include "services/core/text.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/fixes/fixes.h"
#include "services/transfer/filesink.h"
#include "ui/dialogs/formdialog.h"
#include "ui/dialogs/savefile.h"
#include "ui/dialogs/taskdialog.h"
#include "ui/operations/operationform.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/dataview.h"
#include "ui/widgets/reportview.h"
#include "ui/widgets/splitter.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QLocale>
#include <QRegularExpression>
#include <QRegularExpressionValidator>

namespace tw {
namespace {

Report saveAudit(const QList<AuditResult>& results, const QString& folder, const QString& suffix, bool perOwner) {
    const qsizetype files = perOwner ? exportAuditPerOwner(results, folder, suffix).rows.size() : 1;
    if (!perOwner) {
        exportAudit(
            results, Tr::tr("Tableau audit"),
            FreshPaths().in(folder, Tr::tr("Audit %1").arg(QDate::currentDate().toString(Qt::ISODate)), suffix));
    }
    return {.summary = Tr::tr("Saved %1.").arg(countOf(files, Tr::tr("file"), Tr::tr("files")))};
}

} // namespace

AuditWorkspace::AuditWorkspace(Shell& shell)
    : m_shell(shell), m_rules(new QTreeWidget), m_policyName(plainLabel({}, "muted")), m_title(plainLabel({}, "title")),
      m_everything(new QCheckBox(tr("Also accepted and unknown"))), m_fix(button("fix", {}, "primary")),
      m_accept(button("accept", tr("Accept…"))), m_findings(new ReportView(shell, tr("Findings"))),
      m_reloader(shell.site, [this]() -> Reloader::Read {
          return [this, policy = m_shell.policy.reader()](Database& database) -> Reloader::Apply {
              return [this, counts = countFindings(database, policy())] { showCounts(counts); };
          };
      }) {
    m_findings->table().setObjectName("findings");
    m_findings->addControl(m_everything);
    m_accept->setToolTip(tr("Adds an exception, with a reason and an expiry, to the policy file"));
    m_fix->setToolTip(tr("Previews the fix for the selected findings, or for all"));
    QPushButton* report = button("auditReport", tr("Export report…"));
    QVBoxLayout* main = column(
        nullptr, {panel(row({m_title, nullptr, report, m_accept, m_fix}, {12, 10, 10, 0}), "sheet"), m_findings});
    main->setStretch(1, 1);
    Splitter* splitter = (new Splitter(shell.settings, "audits"))->withPanes(makeRuleList(), panel(main), {320, 1000});
    column(this, {splitter});
    setFocusProxy(m_rules);
    m_reloader.followVisibilityOf(this);
    connect(&shell.policy, &PolicyFile::changed, this, [this] {
        m_reloader.restart();
        showFindings();
    });
    connect(&m_reloader, &Reloader::failed, this, [this] { showCounts({}); });
    connect(m_everything, &QCheckBox::toggled, this, &AuditWorkspace::showFindings);
    connect(m_fix, &QPushButton::clicked, this, &AuditWorkspace::fix);
    connect(m_accept, &QPushButton::clicked, this, &AuditWorkspace::accept);
    connect(report, &QPushButton::clicked, this, &AuditWorkspace::exportReport);
    connect(m_findings->table().selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &AuditWorkspace::enableButtons);
    connect(m_findings->table().model(), &QAbstractItemModel::modelReset, this, &AuditWorkspace::enableButtons);
    showFindings();
}

void AuditWorkspace::showLocation(const Location& location) {
    if (!location.section.isEmpty() && std::exchange(m_rule, location.section) != location.section) {

        showFindings();
    }
    const QSignalBlocker quiet(m_rules);
    m_rules->setCurrentItem(m_rules->topLevelItem(int(auditRuleIds().indexOf(m_rule))));
}

QWidget* AuditWorkspace::makeRuleList() {
    m_rules->setObjectName("rules");
    m_rules->setAccessibleName(tr("Audit rules"));
    m_rules->setColumnCount(2);
    m_rules->setHeaderHidden(true);
    m_rules->setIndentation(8);
    m_rules->header()->setStretchLastSection(false);
    m_rules->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_rules->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    for (const AuditRule& rule : auditRules()) {
        (new QTreeWidgetItem(m_rules, {rule.title, "…"}))->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    connect(m_rules, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        m_shell.navigator.go({"audits", auditRuleIds().value(m_rules->indexOfTopLevelItem(item))});
    });
    QPushButton* policy = button("policy", tr("Policy…"));
    connect(policy, &QPushButton::clicked, this, &AuditWorkspace::choosePolicy);
    m_policyName->setMinimumWidth(40);
    QVBoxLayout* side =
        column(nullptr, {m_rules, panel(row({m_policyName, nullptr, policy}, {10, 5, 8, 5}), "footer")});
    side->setContentsMargins(0, 8, 0, 0);
    return panel(side);
}

void AuditWorkspace::showCounts(const QList<RuleCount>& counts) {
    for (int index = 0; index < auditRules().size(); ++index) {
        const auto count = std::ranges::find(counts, &auditRules()[index], &RuleCount::rule);
        QString text = counts.isEmpty() ? QString() : tr("off");
        if (count != counts.end()) {
            text = count->findings == 0 && count->isIncomplete
                       ? tr("unknown")
                       : QLocale().toString(count->findings) + (count->isIncomplete ? "+" : "");
        }
        m_rules->topLevelItem(index)->setText(1, text + ' ');
    }
}

void AuditWorkspace::showFindings() {
    const AuditRule& rule = auditRule(m_rule);
    const QString path = m_shell.policy.path();
    const int days = m_shell.policy.days() > 0 || !path.isEmpty() ? m_shell.policy.days() : Policy().usual.days;
    m_policyName->setText((path.isEmpty() ? tr("No policy file") : QFileInfo(path).fileName()) +
                          (days > 0 ? tr(", %1 days").arg(days) : QString()));
    m_title->setText(rule.title);
    const std::optional<Fix> fix = fixFor(catalog(), {rule.id});
    m_fix->setText(fix ? fix->label : QString());
    m_fix->setVisible(fix.has_value());
    m_findings->setSource(
        [id = m_rule, read = m_shell.policy.reader(), everything = m_everything->isChecked()](Database& database) {
            const Policy policy = read();
            return policy.limitsFor(id).enabled ? auditReport(runAudits(database, policy, {id}), everything)
                                                : Report{.summary = tr("The policy has this rule off.")};
        });
}

void AuditWorkspace::enableButtons() {
    m_fix->setEnabled(m_findings->table().model()->rowCount() > 0 && m_shell.isWritable());
    m_accept->setEnabled(m_findings->table().selectionModel()->hasSelection());
}

QList<Finding> AuditWorkspace::chosenFindings() const {
    const TableView& table = m_findings->table();
    QList<int> rows = table.selectedRowNumbers();
    if (rows.isEmpty()) {
        rows.resize(table.model()->rowCount());
        std::iota(rows.begin(), rows.end(), 0);
    }
    QList<Finding> findings;
    for (const int row : rows) {
        const auto cell = [&](const char* key) { return table.cell(table.model()->index(row, 0), key).toString(); };
        if (cell("verdict") == "finding") {
            findings << Finding{.item = {findKind(cell("kind")), cell("id")}};
        }
    }
    return findings;
}

void AuditWorkspace::fix() {
    m_shell.read(
        this,
        [findings = chosenFindings(), rule = m_rule, readPolicy = m_shell.policy.reader()](Database& database) {
            return std::pair(itemsOf(database, findings), FindingReason{rule, readPolicy().limitsFor(rule)});
        },
        [this](const std::pair<QList<Record>, FindingReason>& found) {
            const Operation operation = fixFor(catalog(), found.second)->operation;
            if (!found.first.isEmpty()) {
                openOperation(m_shell, this, operation, operation.entries.value(0), found.first);
            }
        });
}

void AuditWorkspace::accept() {
    const QList<Finding> findings = chosenFindings();
    auto* form = new FormDialog(m_shell, tr("Accept %1").arg(countOf(findings.size(), tr("finding"), tr("findings"))),
                                this, tr("Accept"));
    const auto reason = form->addText("reason", tr("Reason"));
    const auto days = form->addNumber("days", tr("For"), 90, tr(" days"));
    const auto path = form->addPath("file", tr("Policy file"),
                                    m_shell.policy.path().isEmpty() ? usualFolder().filePath("tabwarden-policy.json")
                                                                    : m_shell.policy.path(),
                                    tr("JSON (*.json)"));
    form->openToRun(
        [=, this, rule = m_rule] {
            QList<Policy::Exception> exceptions;
            for (const Finding& finding : findings) {
                exceptions.append({rule, finding.item.id, reason(), QDate::currentDate().addDays(days())});
            }
            addExceptions(path(), exceptions);
            m_shell.policy.set(path(), m_shell.policy.days());
        },
        [=, rule = m_rule] {
            CommandLine line{
                "accept", {rule}, {{"--reason", reason()}, {"--for", QString::number(days())}, {"--policy", path()}}};
            for (const Finding& finding : findings) {
                line.arguments << finding.item.id;
            }
            return QList<CommandLine>{line};
        });
}

void AuditWorkspace::choosePolicy() {
    auto* form = new FormDialog(m_shell, tr("Audit policy"), this, tr("Use"));
    const auto path = form->addPath("file", tr("File"), m_shell.policy.path(), tr("JSON (*.json)"));
    const auto none = form->addFlag("none", tr("Use no policy file"), m_shell.policy.path().isEmpty());
    connect(form->findChild<QLineEdit*>("file"), &QLineEdit::textChanged, form,
            [form](const QString& text) { form->findChild<QCheckBox*>("none")->setChecked(text.isEmpty()); });
    const auto days = form->addText("days", tr("Days"),
                                    m_shell.policy.days() > 0 ? QString::number(m_shell.policy.days()) : QString(),
                                    tr("Until a thing is stale or inactive: as the file says, or else 90"));
    auto* daysField = form->findChild<QLineEdit*>("days");
    daysField->setValidator(new QRegularExpressionValidator(QRegularExpression("[1-9][0-9]{0,3}"), daysField));
    form->addNote(tr("A JSON file that your team can commit, with thresholds, exempt tags and projects, and accepted "
                     "exceptions. For example:\n{\"days\": 180, \"exempt_tags\": [\"keep\"]}"));
    form->openToRun(
        [=, this] {
            const QString chosen = none() ? QString() : path();
            readPolicy(chosen);
            m_shell.policy.set(chosen, days().toInt());
        },
        [=] {
            return QList<CommandLine>{CommandLine{"audit", {"all"}}
                                          .addOption("--policy", none() ? QString() : path())
                                          .addOption("--days", days())};
        });
}

void AuditWorkspace::exportReport() {
    auto* form = new FormDialog(m_shell, tr("Export the audit report"), this, tr("Export"));
    const auto format = form->addChoice(
        "format", tr("As"),
        {{"html", tr("One page (HTML)")}, {"xlsx", tr("Excel, with a sheet for each rule")}, {"csv", tr("CSV")}});
    const auto folder = form->addPath("folder", tr("Folder"), usualFolder().path());
    const auto perOwner = form->addFlag("perOwner", tr("A file for each owner"));
    form->openToRun(
        [=, this] {
            TaskDialog::run(
                m_shell, this, tr("Exporting the audit report"), folder(),
                [cache = &m_shell.site.cache(), policy = m_shell.policy.reader()(), to = folder(), suffix = format(),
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
            return QList<CommandLine>{line.addOption("--policy", m_shell.policy.path())
                                          .addOption("--days", m_shell.policy.days() > 0
                                                                   ? QString::number(m_shell.policy.days())
                                                                   : QString())};
        });
}

} // namespace tw
