#include "ui/features/warehouse/warehousepage.h"

#include "services/core/wholefile.h"
#include "services/lineage/lookup.h"
#include "services/questions/question.h"
#include "services/warehouse/comment.h"
#include "services/warehouse/exposures.h"
#include "services/warehouse/followup.h"
#include "services/warehouse/schemacheck.h"
#include "ui/forms/exportform.h"
#include "ui/kit/formdialog.h"
#include "ui/kit/savefile.h"

namespace tw {
namespace {

std::function<QStringList()> addDatabaseNames(FormDialog& form, const Inputs& inputs) {
    const auto text = form.addText("databases", Tr::tr("Database names"), inputs[input::databaseNames].join(", "),
                                   Tr::tr("Only if they differ, as in jaffle_shop=analytics"));
    return [text] { return text().trimmed().split(',', Qt::SkipEmptyParts); };
}

/// The example's files are inside the program, where nobody could choose them.
QString unlessExample(const QString& path) {
    return path.startsWith(':') ? QString() : path;
}

Inputs withDatabases(Inputs inputs, const QStringList& names) {
    return names.isEmpty() ? inputs : inputs.set(input::databaseNames, names);
}

} // namespace

WarehousePage::WarehousePage(OpenSite& site, Tables& tables, QSettings& settings, TellOwners tellOwners)
    : m_site(site), m_settings(settings), m_key("warehouse/" + site.profile().id), m_tellOwners(std::move(tellOwners)),
      m_tabs(tabBar("warehouseTabs", tr("What to list"))), m_opened(plainLabel({}, "muted")),
      m_rows(tables.report(tr("Warehouse changes"))), m_graph(new MapView),
      m_graphReloader(site, [this]() -> Reloader::Read {
          return [this, id = m_drawn](Database& database) -> Reloader::Apply {
              const QList<qint64> roots = id.isEmpty() ? QList<qint64>() : nodesOf(database, {Kind::LineageNode, id});
              const AssetMap map = loadAssetMap(database, roots);
              const bool isColumn = !roots.isEmpty() && !roots.contains(map.root);
              return [this, map, lit = isColumn ? assetsOnPathOf(database, roots.first()) : QSet<qint64>()] {
                  m_graph->showMap(map, lit);
              };
          };
      }) {
    m_tabs->addTab(tr("What breaks"));
    m_tabs->addTab(tr("Follow-up"));
    m_rows->table().setObjectName("breakages");
    m_opened->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_opened->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QHBoxLayout* controls = row({m_tabs, m_opened}, {10, 6, 10, 0});
    controls->setStretch(1, 1);
    const auto addOpener = [this, controls](const QString& name, const QString& text,
                                            const std::function<void()>& run) {
        QPushButton* made = button(name, text);
        controls->addWidget(made);
        connect(made, &QPushButton::clicked, this, run);
    };
    if (site.profile().id.isEmpty()) {
        addOpener("openExample", tr("Try an example"),
                  [this] { open(Inputs().set(input::dbtBefore, ":/dbt/before").set(input::dbtAfter, ":/dbt/after")); });
    }
    addOpener("openBuilds", tr("Open dbt builds…"), [this] { askForBuilds(); });
    addOpener("openList", tr("Open a list…"), [this] { askForList(); });
    TableFooter& footer = m_rows->footer();
    m_buttons = {footer.addButton("tellAll", tr("Email all owners…"), "envelope"),
                 footer.addButton("saveComment", tr("Save a comment…"), "download"),
                 footer.addButton("questionCommand", tr("Command line…"), "terminal")};
    connect(m_buttons[0], &QToolButton::clicked, this, &WarehousePage::tell);
    connect(m_buttons[1], &QToolButton::clicked, this, &WarehousePage::saveComment);
    connect(m_buttons[2], &QToolButton::clicked, this, [this] { showCommands(this, commands(), false); });
    connect(footer.addButton("writeExposures", tr("Write dbt exposures…"), "file-earmark-code"), &QToolButton::clicked,
            this, &WarehousePage::askForExposures);
    column(this, {panel(controls, "sheet"),
                  tables.splitter("warehouse", Qt::Vertical)->withPanes(m_rows, m_graph, {440, 220})})
        ->setStretch(1, 1);
    setFocusProxy(m_rows);
    m_graphReloader.followVisibilityOf(this);
    connect(m_tabs, &QTabBar::currentChanged, this, &WarehousePage::showRows);
    connect(&m_rows->table(), &TableView::chosen, this, &WarehousePage::showGraph);
    connect(m_rows, &ReportView::answered, this, &WarehousePage::showGraph);

    Inputs last;
    const QVariantMap kept = settings.value(m_key).toMap();
    for (const auto& [name, texts] : kept.asKeyValueRange()) {
        last.setTexts(name, texts.toStringList());
    }
    open(last);
}

void WarehousePage::askForBuilds() {
    auto* form = new FormDialog(tr("Open two dbt builds"), this, tr("Check"));
    const auto before = form->addPath("before", tr("In production"), unlessExample(m_inputs[input::dbtBefore]));
    const auto after = form->addPath("after", tr("With the changes"), unlessExample(m_inputs[input::dbtAfter]));
    const auto databases = addDatabaseNames(*form, m_inputs);
    form->addNote(
        tr("Choose two target folders in which `dbt docs generate` has written manifest.json and catalog.json."));
    form->openToRun([=, this] {
        open(withDatabases(Inputs().set(input::dbtBefore, before()).set(input::dbtAfter, after()), databases()));
    });
}

void WarehousePage::askForList() {
    auto* form = new FormDialog(tr("Open a list of changes"), this, tr("Check"));
    const auto file =
        form->addPath("file", tr("File"), m_inputs[input::changeList], tr("Spreadsheets (*.xlsx *.csv *.tsv *.txt)"));
    form->addNote(tr("The file needs the columns “table” (database.schema.table), “change” (drop, rename or retype) "
                     "and, for a change to one column, “column”."));
    form->openToRun([=, this] { open(Inputs().set(input::changeList, file())); });
}

void WarehousePage::askForExposures() {
    auto* form = new FormDialog(tr("Write dbt exposures"), this, tr("Save…"));
    const auto folder = form->addPath("folder", tr("dbt's target folder"), unlessExample(m_inputs[input::dbtBefore]));
    const auto databases = addDatabaseNames(*form, m_inputs);
    form->addNote(
        tr("Exposures make dbt's own graph show the workbooks that read each model. Save the file among your models."));
    form->openToRun(
        [=, this] {
            askWhereToSave(this, "tableau_exposures", {tr("YAML (*.yml)")},
                           [this, from = folder(), names = parseDatabaseNames(databases())](const QString& path) {
                               m_site.read(
                                   this,
                                   [=, connection = m_site.connection()](Database& database) {
                                       return saveExposures(database, readManifest(from, names), connection, path);
                                   },
                                   [this](const Report& report) {
                                       m_site.report(report.incomplete ? Tone::Warning : Tone::Good,
                                                     forTheWindow(joinSentences({report.summary, report.caveat})));
                                   });
                           });
        },
        [=, this] {
            CommandLine line{"dbt exposures", {folder()}, {{"--output", "tableau_exposures.yml"}}};
            std::ranges::for_each(databases(),
                                  [&line](const QString& pair) { line.addOption("--database", pair.trimmed()); });
            return m_site.withProfile({line});
        });
}

void WarehousePage::open(const Inputs& inputs) {
    m_inputs = inputs;
    m_changes.reset();
    m_problem.reset();
    QVariantMap kept;
    for (const QString& name : inputs.names()) {
        kept[name] = inputs.texts(name);
    }
    m_settings.setValue(m_key, kept);
    const QString path = inputs[input::changeList] + inputs[input::dbtAfter];
    m_opened->setText(path.startsWith(':') ? tr("An example: two dbt builds") : QDir::toNativeSeparators(path));
    showRows();
    m_reading = std::make_unique<QObject>();
    if (!kept.isEmpty()) {
        m_site.read(
            m_reading.get(), [inputs](Database&) { return changesAskedFor(inputs); },
            [this](const WarehouseChanges& changes) {
                m_changes = changes;
                showRows();
            },
            [this](const Error& error) {
                m_problem = error;
                showRows();
            });
    }
}

void WarehousePage::showRows() {
    for (QToolButton* each : std::as_const(m_buttons)) {
        each->setEnabled(m_changes.has_value());
    }
    const QString waiting = m_inputs.names().isEmpty() ? tr("Open two dbt builds, or a list of the tables and columns "
                                                            "that will change, to see what would break in Tableau.")
                                                       : tr("Reading…");
    m_rows->setSource([changes = m_changes, make = m_tabs->currentIndex() == 0 ? schemaCheckReport : followUpReport,
                       waiting, problem = m_problem](Database& database) {
        if (problem) {
            throw Error(*problem);
        }
        return changes ? make(database, *changes) : Report{.summary = waiting};
    });
    showGraph();
}

void WarehousePage::showGraph() {
    const TableView& table = m_rows->table();
    const QString id = table.cell(table.selectedRowNumbers().value(0), "changed_id").toString();
    m_graph->setVisible(!id.isEmpty());
    if (std::exchange(m_drawn, id) != id) {
        m_graphReloader.restart();
    }
}

void WarehousePage::tell() {
    const auto find = [changes = m_changes.value_or(WarehouseChanges())](Database& database) {
        const Breakages broken = breakagesIn(schemaCheckReport(database, changes).table);
        QList<Record> items;
        std::ranges::transform(broken.items, std::back_inserter(items),
                               [&database](const ItemRef& item) { return findRecord(database, item); });
        items.removeIf([](const Record& item) { return item.isNull(); });
        return std::tuple(changes, broken, items);
    };
    m_site.read(this, find, [this](const std::tuple<WarehouseChanges, Breakages, QList<Record>>& found) {
        if (std::get<2>(found).isEmpty()) {
            m_site.report(Tone::Plain, tr("No item is known to break, so there is nobody to tell."));
            return;
        }
        m_site.run(
            this,
            [this, found](const std::stop_token&) {
                return awaited(m_site.cache().write(
                    [found](Store& store) { noteOwnersTold(store, std::get<0>(found), std::get<1>(found).items); }));
            },
            [this, found] {
                m_tellOwners(std::get<2>(found), std::get<1>(found).notes, markNameOf(std::get<0>(found)));
            });
    });
}

void WarehousePage::saveComment() {
    askWhereToSave(this, "tableau-check", {tr("Markdown (*.md)")}, [this](const QString& path) {
        const auto write = [changes = m_changes.value_or(WarehouseChanges())](Database& database,
                                                                              const ExportWish& wish) {
            const Report check = schemaCheckReport(database, changes);
            WholeFile file(wish.path);
            file.write(pullRequestComment(check).toUtf8());
            file.commit();
            return qint64(check.table.rows.size());
        };
        saveRows(m_site, this, {.write = write}, {path});
    });
}

QList<CommandLine> WarehousePage::commands() const {
    const Question& asked = question(m_tabs->currentIndex() == 0 ? "schema check" : "schema status");
    if (m_inputs[input::dbtBefore].startsWith(':')) {
        const Inputs saved = Inputs().set(input::dbtBefore, "example/before").set(input::dbtAfter, "example/after");
        return {{"demo dbt", {"example"}}, asked.commandLine(asked.command, saved)};
    }
    return m_site.withProfile({asked.commandLine(asked.command, m_inputs)});
}

} // namespace tw
