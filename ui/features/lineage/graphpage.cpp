#include "ui/features/lineage/graphpage.h"

#include "services/core/text.h"
#include "services/documents/formula.h"
#include "services/lineage/impact.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/kit/graphview.h"
#include "ui/kit/savefile.h"
#include "ui/kit/splitter.h"
#include "ui/kit/theme.h"
#include "ui/tables/tables.h"

#include <QDir>
#include <QToolButton>

namespace tw {
namespace {

constexpr int partNumberRole = IdRole + 1;

} // namespace

GraphPage::GraphPage(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator)
    : m_site(site), m_actions(actions), m_navigator(navigator), m_summary(wrappedLabel()), m_caveat(new Banner),
      m_view(new GraphView), m_search(lineEdit("findInGraph", tr("Find in graph"))),
      m_partsTitle(wrappedLabel({}, "heading")), m_parts(new QListWidget), m_text(wrappedLabel({}, "muted")),
      m_reloader(site, [this] { return prepare(); }) {
    m_reloader.followVisibilityOf(this);
    m_parts->setObjectName("parts");
    m_parts->setAccessibleName(tr("Columns or fields"));
    m_parts->setIconSize({14, 14});
    m_parts->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_text->setTextFormat(Qt::RichText);
    m_text->setMaximumHeight(220);
    QVBoxLayout* side = column(nullptr, {m_partsTitle, m_parts, m_text});
    side->setContentsMargins(10, 10, 6, 10);
    side->setSpacing(6);
    Splitter* splitter = tables.splitter("graph")->withPanes(m_view, panel(side, "sheet"), {1100, 190});
    column(this, {makeControls(), m_caveat, splitter})->setStretch(2, 1);
    setFocusProxy(m_view);

    connect(m_view, &GraphView::chosen, this, [this](qint64 asset) {
        m_asset = asset;
        m_part = 0;
        m_reloader.restart();
    });
    connect(
        m_view, &GraphView::activated, this,
        [this](const AssetMap::Asset& asset) {
            m_site.read(
                this, [asset](Database& database) { return itemFor(database, asset.kind, asset.id); },
                [this](const ItemRef& item) { m_navigator.go({"lineage", "graph", item}); });
        },
        Qt::QueuedConnection);
    connect(m_view, &GraphView::unfoldRequested, this, [this](qint64 asset, Direction side, int count) {
        m_unfolding.shown[int(side)][asset] = count;
        redraw();
    });
    connect(m_search, &QLineEdit::textChanged, this, &GraphPage::redraw);
    connect(m_parts, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        m_part = item != nullptr ? item->data(partNumberRole).toLongLong() : 0;
        m_reloader.restart();
    });
    connect(m_parts, &QListWidget::itemActivated, this, [this](const QListWidgetItem* item) {
        m_navigator.go({"lineage", "impact", {Kind::LineageNode, item->data(IdRole).toString()}});
    });
    connect(&m_reloader, &Reloader::failed, this,
            [this](const QString& message) { m_caveat->say(Tone::Bad, message); });
}

QWidget* GraphPage::makeControls() {
    m_search->setAccessibleName(tr("Find in graph"));
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(170);
    QHBoxLayout* controls = row({m_summary, m_search}, {12, 7, 10, 7});
    controls->setStretch(0, 1);
    const auto add = [&](const QString& id, const QString& text, const QString& icon,
                         const std::function<void()>& run) {
        m_actions.add(this,
                      {.id = id, .menu = Menu::Graph, .text = text, .icon = icon, .run = run, .isEnabled = [this] {
                           return isVisible() && m_map.root != 0;
                       }});
        QToolButton* made = m_actions.buttonFor(id);
        made->setToolButtonStyle(id == "exportGraph" ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        controls->addWidget(made);
    };
    add("zoomOut", tr("Zoom out"), "zoom-out", [this] { m_view->zoom(0.8); });
    add("zoomIn", tr("Zoom in"), "zoom-in", [this] { m_view->zoom(1.25); });
    add("fitGraph", tr("Fit the graph"), "fullscreen", [this] { m_view->fit(); });
    add("exportGraph", tr("Export picture…"), "image", [this] { exportPicture(); });
    return panel(column(nullptr, {panel(controls, "header")}), "sheet");
}

void GraphPage::setItem(const ItemRef& item) {
    if (std::exchange(m_item, item) != item) {
        m_map = {};
        m_unfolding = {};
        m_asset = 0;
        m_part.reset();
        m_search->clear();
        m_view->setDiagram({}, {}, {});
        m_view->showReadably();
        m_reloader.restart();
    }
}

Reloader::Read GraphPage::prepare() {
    return [this, item = m_item, asset = m_asset, chosenPart = m_part](Database& database) -> Reloader::Apply {
        const QList<qint64> roots = item.isNull() ? QList<qint64>() : nodesOf(database, item);
        const AssetMap map = loadAssetMap(database, roots);
        const auto parts = partsOf(database, asset != 0 ? asset : map.root);
        const bool rootIsPart =
            std::ranges::any_of(parts, [&](const auto& each) { return roots.contains(each.first); });
        const qint64 part = chosenPart.value_or(rootIsPart ? roots.first() : 0);
        const QList<qint64> about = part != 0 ? QList<qint64>{part} : roots;
        const Report down = impactReport(database, about, Direction::Down, ImpactRows::None);
        const Report up = impactReport(database, about, Direction::Up, ImpactRows::None);
        const bool isEnd = item.stream == &stream(Kind::Workbook) || item.stream == &stream(Kind::View);
        const auto litPart = std::ranges::find(parts, part, &std::pair<qint64, Record>::first);
        const QString summary =
            joinSentences({litPart == parts.end() ? QString() : litPart->second.name().simplified() + ':',
                           up.table.truncated ? up.summary : QString(), isEnd && part == 0 ? QString() : down.summary});
        return [=, this, caveat = down.caveat, syncedAt = coverageOf(database, streams({Kind::LineageNode})).syncedAt,
                lit = part != 0 ? assetsOnPathOf(database, part) : QSet<qint64>()] {
            m_map = map;
            m_syncedAt = syncedAt;
            m_part = roots.isEmpty() ? m_part : part;
            m_unfolding.lit = lit;
            m_summary->setText(
                roots.isEmpty() ? (item.isNull() ? tr("Choose a table, column, field, data source or workbook above.")
                                                 : notInLineage())
                                : summary);
            m_caveat->say(Tone::Warning, caveat);
            showParts(parts);
            redraw();
            m_actions.refresh();
        };
    };
}

void GraphPage::showParts(const QList<std::pair<qint64, Record>>& parts) {
    const QSignalBlocker quiet(m_parts);
    m_partsTitle->setText(m_map.assets.value(m_asset != 0 ? m_asset : m_map.root).name);
    const bool same = parts.size() == m_parts->count() &&
                      (parts.isEmpty() || m_parts->item(0)->data(partNumberRole) == parts.first().first);
    if (!same) {
        m_parts->clear();
        for (const auto& [number, record] : parts) {
            const QString icon =
                record[field::text].isEmpty() ? lookOf(record[field::kind]).icon : stream(Kind::Formula).icon;
            auto* item = new QListWidgetItem(
                itemIcon(icon), record.name().isEmpty() ? tr("(hidden)") : record.name().simplified(), m_parts);
            item->setToolTip(plainToolTip(record[field::path]));
            item->setData(IdRole, record.id());
            item->setData(partNumberRole, number);
        }
    }
    const auto lit = std::ranges::find(parts, m_part.value_or(0), &std::pair<qint64, Record>::first);
    m_parts->setCurrentRow(lit == parts.end() ? -1 : int(lit - parts.begin()));
    if (lit != parts.end() && !lit->second[field::text].isEmpty()) {
        m_text->setText(formulaHtml(lit->second[field::text], isDarkTheme()));
    } else {
        m_text->setText(
            parts.isEmpty()
                ? tr("Double-click a box to see the lineage of that item.")
                : tr("Select a column or field to highlight its path. Double-click it to see what depends on it."));
    }
}

void GraphPage::redraw() {
    m_unfolding.search = m_search->text().trimmed();
    const Diagram diagram = drawUp(m_map, m_unfolding);
    m_site.launcher().start(
        this, [diagram](const std::stop_token&) { return awaited(layOut(diagram)); },
        [this, diagram, map = m_map, drawing = ++m_drawing](const GraphLayout& layout) {
            if (drawing == m_drawing) {
                m_view->setDiagram(map, diagram, layout);
            }
        },
        [this](const Error& error) { m_caveat->say(Tone::Bad, error.message()); });
}

void GraphPage::exportPicture() {
    const QString name = m_map.assets.value(m_map.root).name;
    askWhereToSave(this, tr("Lineage of %1").arg(name), {tr("SVG (*.svg)"), tr("PNG (*.png)")},
                   [this, name](const QString& path) {
                       const QString age = tr("Lineage of %1, as synced at %2. A dashed line is a possible link, known "
                                              "only from a name in custom SQL.")
                                               .arg(name, m_syncedAt);
                       try {
                           m_view->save(path, joinSentences({age, m_caveat->text()}));
                           m_site.report(Tone::Good, tr("Saved %1.").arg(QDir::toNativeSeparators(path)));
                       } catch (const Error& error) {
                           m_site.report(Tone::Bad, error.message());
                       }
                   });
}

QString notInLineage() {
    return Tr::tr("This item is not in the lineage data, so it is not known what depends on it.");
}

} // namespace tw
