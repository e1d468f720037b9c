#include "ui/features/access/ruledialog.h"

#include "services/access/granteenames.h"
#include "services/access/rulelists.h"
#include "services/core/text.h"
#include "services/operations/rulelists/listedits.h"
#include "services/sync/rulesync.h"
#include "ui/features/access/rulegrid.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/manual.h"
#include "ui/kit/theme.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace tw {
namespace {

QString holdersOf(const RuleDraft& draft) {
    return draft.holders().size() == 1 ? inQuotes(draft.holders().first().item.name)
                                       : Tr::tr("%Ln item(s)", nullptr, int(draft.holders().size()));
}

// Tableau does not mark an item as modified when its permissions change, so the cache's can be a day old.

Task<RuleDraft> readDraft(Site* site, QStringList ids, std::stop_token stop) {
    co_await readRulesBearingOn(site, ids, stop);
    const auto loading = site->cache().read([ids](Database& database) { return RuleDraft(database, ids); }, stop);
    co_return co_await loading;
}

/// By the scope of an item of this kind that they are to be copied into.
Task<QMap<QString, Rules>> readRulesToCopy(Site* site, ItemRef original, Kind kind, std::stop_token stop) {
    co_await refreshRules(site, original, stop);
    const auto loading = site->cache().read(
        [id = original.id, kind](Database& database) {
            QMap<QString, Rules> byScope;
            for (const QString& each : scopesOf(kind)) {
                byScope[each] = rulesToCopy(database, id, kindInScope(each, kind));
            }
            return byScope;
        },
        stop);
    co_return co_await loading;
}

} // namespace

void RuleDialog::edit(OpenSite& site, const QList<Record>& items, QWidget* parent) {
    site.run(
        parent, [&site, ids = idsOf(items)](const std::stop_token& stop) { return readDraft(&site, ids, stop); },
        [&site, parent](const RuleDraft& draft) { new RuleDialog(site, draft, parent); });
}

RuleDialog::RuleDialog(OpenSite& site, RuleDraft draft, QWidget* parent)
    : PlanForm(site, tr("Permissions of %1").arg(holdersOf(draft)), parent), m_draft(std::move(draft)),
      m_tabs(tabBar("scopes", tr("Applies to"))), m_grid(new RuleGrid(m_draft)), m_holders(new QComboBox),
      m_summary(wrappedLabel()), m_people(new QTableView) {
    setManualPage(this, "permissions.md");
    if (!m_draft.note().isEmpty()) {
        addNote(m_draft.note());
    }
    for (const QString& each : scopesOf(m_draft.kind())) {
        const Stream& about = stream(kindInScope(each, m_draft.kind()));
        const int tab = m_tabs->addTab(each == ownScope ? about.singular : about.plural);
        m_tabs->setTabData(tab, each);
        if (each == m_draft.firstScope()) {
            m_tabs->setCurrentIndex(tab);
        }
    }
    body().setSpacing(8);
    body().addWidget(makeTools(site));
    body().addWidget(m_grid);
    body().addWidget(makeOutcome(), 1);
    connect(m_tabs, &QTabBar::currentChanged, this, &RuleDialog::showScope);
    connect(m_grid, &RuleGrid::edited, this, &RuleDialog::showOutcome);
    showScope();
    enlarge({1100, 780});
    m_grid->setFocus();
    openWith(
        [this, &site]() -> PlanDialog::Planner {
            const QList<ListEdit> edits = editsOf(edited());
            return [&site, edits, title = tr("Change the permissions of %1").arg(holdersOf(m_draft))](
                       const std::stop_token& stop) { return planListEdits(&site, title, edits, stop); };
        },
        [this] { return commandsOf(edited()); });
}

const RuleDraft& RuleDialog::edited() const {
    if (editsOf(m_draft).isEmpty()) {
        throw Error(Fault::BadInput, tr("Nothing has been changed yet. Click a cell, or choose a template."));
    }
    return m_draft;
}

QWidget* RuleDialog::makeTools(OpenSite& site) {
    auto* grantee = new ItemPicker(site, granteeKinds, tr("Add a group or user"));
    const Kinds originals =
        m_draft.kind() == Kind::Project ? Kinds{Kind::Project} : Kinds{m_draft.kind(), Kind::Project};
    auto* original = new ItemPicker(site, originals, tr("Copy permissions from…"));
    grantee->setObjectName("grantee");
    original->setObjectName("original");
    grantee->setFixedWidth(260);
    original->setFixedWidth(260);
    connect(grantee, &ItemPicker::picked, this, [this, grantee](const ItemRef& picked) {
        const QString rowId = RuleKey{scope(), kindName(picked.kind()), picked.id, {}}.rowId();
        m_draft.addRow(rowId);
        showScope();
        m_grid->goToRow(rowId);
        QTimer::singleShot(0, grantee, [grantee] { grantee->setItem({}); });
    });
    connect(original, &ItemPicker::picked, this, [this, &site, original](const ItemRef& picked) {
        news().say(Tone::Plain, tr("Reading its permissions from Tableau…"));
        site.launcher().start(
            this,
            [&site, picked, kind = m_draft.kind()](const std::stop_token& stop) {
                return readRulesToCopy(&site, picked, kind, stop);
            },
            [this, name = original->text()](const QMap<QString, Rules>& byScope) {
                for (const auto& [into, rules] : byScope.asKeyValueRange()) {
                    m_draft.replace(into, rules);
                }
                showScope();
                news().say(Tone::Plain,
                           (byScope.size() > 1 ? tr("The permissions of %1 have been copied into every tab.")
                                               : tr("The permissions of %1 have been copied."))
                               .arg(inQuotes(name)));
            },
            [this](const Error& error) { news().say(Tone::Bad, error.message()); });
        QTimer::singleShot(0, original, [original] { original->setItem({}); });
    });
    return panel(row({m_tabs, nullptr, grantee, original}));
}

QWidget* RuleDialog::makeOutcome() {
    m_people->setModel(&m_outcome);
    setUpGrid(*m_people, "outcome", tr("What each user could do"));
    m_people->horizontalHeader()->hide();
    m_people->verticalHeader()->setDefaultSectionSize(26);
    m_holders->setAccessibleName(tr("The item whose result is shown"));
    m_holders->setMaximumWidth(360);
    for (const RuleDraft::Holder& each : m_draft.holders()) {
        m_holders->addItem(m_draft.model().pathOf(each.item.id));
    }
    QHBoxLayout* heading =
        row({plainLabel(tr("Effective permissions"), "heading"), m_summary, m_holders}, {0, 4, 0, 6});
    heading->setStretch(1, 1);
    QWidget* outcome = panel(column(nullptr, {panel(heading), m_people}));
    m_holders->setVisible(m_holders->count() > 1);
    connect(m_holders, &QComboBox::currentIndexChanged, this, &RuleDialog::showOutcome);
    connect(m_grid->horizontalScrollBar(), &QScrollBar::valueChanged, m_people->horizontalScrollBar(),
            &QScrollBar::setValue);
    return outcome;
}

void RuleDialog::showScope() {
    m_grid->showScope(scope());
    showOutcome();
}

void RuleDialog::showOutcome() {
    auto outcome = std::make_unique<DraftOutcome>(m_draft, m_holders->currentIndex(), scope());
    const QString holder = m_draft.holders()[m_holders->currentIndex()].item.id;
    const QString reach =
        m_draft.model().tree().lockOver(holder).isEmpty()
            ? tr("The project is not locked, so these permissions apply only to content that is published from now on.")
            : tr("The project is locked, so these permissions apply to all the content that the lock covers.");
    m_summary->setText(joinSentences({outcome->summary(), scope() == ownScope ? QString() : reach}));
    m_outcome.setOutcome(std::move(outcome));
    sizeGridColumns(*m_people);
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        m_tabs->setTabIcon(tab, m_draft.hasEditsIn(m_tabs->tabData(tab).toString()) ? themeIcon("pencil", "accent")
                                                                                    : QIcon());
    }
}

void RuleDialog::reject() {
    if (commandsOf(m_draft).isEmpty()) {
        PlanForm::reject();
    } else {
        confirm(this, tr("Your edits have not been applied. Do you want to discard them?"), tr("Discard edits"),
                [this] { done(Rejected); });
    }
}

} // namespace tw
