#include "ui/features/search/palette.h"

#include "models/commandsearch.h"
#include "services/core/text.h"
#include "services/site/address.h"
#include "ui/kit/basics.h"
#include "ui/kit/sitemark.h"
#include "ui/kit/theme.h"

#include <QFutureWatcher>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QtConcurrentRun>

namespace tw {
namespace {

constexpr int maxItems = 40;
constexpr int itemsBeforeLooseCommands = 3;
constexpr int maxItemsElsewhere = 30;
constexpr int noteRole = Qt::AccessibleDescriptionRole;

/// Draws a muted note at the right of each row.
class NoteDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QString note =
            option.fontMetrics.elidedText(index.data(noteRole).toString(), Qt::ElideMiddle, option.rect.width() / 2);
        QStyleOptionViewItem left = option;
        left.rect.adjust(8, 0, -option.fontMetrics.horizontalAdvance(note) - 24, 0);
        painter->fillRect(option.rect,
                          themeColour(option.state.testFlag(QStyle::State_Selected) ? "selected" : "base"));
        QStyledItemDelegate::paint(painter, left, index);
        painter->setPen(themeColour("muted"));
        painter->drawText(option.rect.adjusted(0, 0, -12, 0), Qt::AlignRight | Qt::AlignVCenter, note);
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, option.fontMetrics.height() + 14};
    }
};

/// "workbook, data source or flow".
QString namesOfKinds(const Kinds& kinds) {
    constexpr qsizetype mostNamed = 3;
    QStringList names;
    for (const Kind kind : kinds.mid(0, mostNamed)) {
        names << stream(kind).singular.toLower();
    }
    const QString last = kinds.size() > mostNamed ? Tr::tr("other item") : names.takeLast();
    return names.isEmpty() ? last : Tr::tr("%1 or %2").arg(names.join(", "), last);
}

/// Runs a command on an item that is in no table. The item is selected only for that moment.
std::function<void()> runOn(OpenSite& site, Selection& selection, QWidget* owner, QAction* action, const Record& item) {
    return [=, &site, &selection] {
        selection.selectThen(owner, item.ref(), [=, &site, &selection] {
            if (action->isEnabled()) {
                action->trigger();
            } else {
                site.report(Tone::Warning,
                            Tr::tr("“%1” does not apply to %2.").arg(action->text(), inQuotes(item.name())));
            }
            selection.clearFrom(owner);
        });
    };
}

QString noteOn(const Record& record) {
    QStringList parts{kindLabel(record[field::kind]),
                      record.stream().fetcher == Fetcher::Lineage || record.stream().fetcher == Fetcher::Part
                          ? record[field::path]
                          : QString(),
                      record[field::projectPath], record[field::workbookName], record[field::fullName]};
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace

Palette::Palette(OpenSite& site, Sites sites, Actions& actions, Navigator& navigator, Selection& selection,
                 QWidget* parent)
    : QDialog(parent, Qt::Popup), m_site(site), m_sites(std::move(sites)), m_actions(actions), m_navigator(navigator),
      m_selection(selection),
      m_input(lineEdit("paletteInput", tr("Search items, pages and commands, or paste a Tableau address"))),
      m_results(new QListWidget), m_reloader(site, [this] { return prepare(); }),
      m_otherSites(std::make_shared<SiteSearch>([all = m_sites.all, open = knownSiteOf(site)] {
          QList<KnownSite> others = all();
          others.removeAll(open);
          return others;
      })) {
    setObjectName("palette");
    setAttribute(Qt::WA_DeleteOnClose);
    m_input->setAccessibleName(tr("Search"));
    m_results->setAccessibleName(tr("Results"));
    m_results->setItemDelegate(new NoteDelegate(this));
    m_results->setFocusPolicy(Qt::NoFocus);
    m_results->setIconSize({16, 16});
    column(this, {m_input, m_results})->setContentsMargins(1, 1, 1, 1);
    resize(680, 420);
    move(parent->window()->mapToGlobal(QPoint((parent->window()->width() - width()) / 2, 72)));
    connect(m_input, &QLineEdit::textChanged, this, [this] {
        m_reloader.restart();
        searchOtherSites();
    });
    connect(m_results, &QListWidget::itemClicked, this, &Palette::runCurrent);
    actions.refresh();
    showResults({}, {});
    m_input->setFocus();
}

Reloader::Read Palette::prepare() {
    const QString text = m_input->text().trimmed();
    const Kinds wanted = m_waiting != nullptr ? m_actions.specOf(m_waiting).needs : Kinds();
    return [this, text, wanted, connection = m_site.connection()](Database& database) -> Reloader::Apply {
        QList<Record> records;
        QString problem;
        if (!wanted.isEmpty()) {
            records = selectRecords(database, {.streams = streams(text.isEmpty() ? wanted.first(1) : wanted),
                                               .search = text,
                                               .sort = text.isEmpty() ? "name" : "",
                                               .limit = maxItems,
                                               .topHitsOnly = true});
            // A table is also a node of lineage.
            records.removeIf([ids = idsOf(records)](const Record& each) {
                return each.kind() == Kind::LineageNode && ids.contains(each[field::luid]);
            });
        } else if (isWebAddress(text)) {
            try {
                records << itemAtAddress(database, connection, text);
            } catch (const Error& error) {
                problem = error.message();
            }
        } else if (!text.isEmpty()) {
            records = quickSearch(database, text, maxItems);
        }
        return [=, this] { showResults(text, records, problem); };
    };
}

void Palette::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up) {
        const int by = event->key() == Qt::Key_Down ? 1 : -1;
        m_results->setCurrentRow((m_results->currentRow() + by + m_results->count()) % m_results->count());
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        // A fast typist's Enter is for what was typed, not for the results still on show.
        m_runWhenShown = m_shownText != m_input->text().trimmed();
        if (!m_runWhenShown) {
            runCurrent();
        }
    } else {
        QDialog::keyPressEvent(event);
    }
}

void Palette::showResults(const QString& text, const QList<Record>& records, const QString& problem) {
    const int row = std::exchange(m_shownText, text) == text ? m_results->currentRow() : 0;
    m_results->clear();
    m_runs.clear();
    // Commands whose name fits come before the items, and those that fit only by their meaning come after the first
    // few.
    const QList<std::pair<int, QAction*>> commands =
        m_waiting != nullptr ? QList<std::pair<int, QAction*>>() : actionsFor(text);
    auto command = commands.begin();
    const auto addCommandsFrom = [&](int least) {
        for (; command != commands.end() && command->first >= least; ++command) {
            addCommand(command->second);
        }
    };
    addCommandsFrom(scoreOfAName);
    Navigator* navigator = &m_navigator;
    for (qsizetype index = 0; index < records.size(); ++index) {
        if (index == itemsBeforeLooseCommands) {
            addCommandsFrom(0);
        }
        const Record& record = records[index];
        std::function<void()> run = [navigator, item = record.ref()] { navigator->open(item); };
        if (m_waiting != nullptr) {
            run = runOn(m_site, m_selection, parentWidget(), m_waiting, record);
        }
        addResult(itemIcon(lookOf(record[field::kind]).icon), record.name().simplified(), noteOn(record), run);
    }
    addCommandsFrom(0);
    if (!problem.isEmpty()) {
        m_runWhenShown = false;
        addResult(themeIcon("exclamation-triangle", "warning"), problem, {}, [] {});
    } else if (m_waiting != nullptr && records.isEmpty()) {
        addResult(themeIcon("search"), tr("No item of that kind matches this name"), {}, [] {});
    } else if (m_waiting == nullptr && !text.isEmpty() && !isWebAddress(text)) {
        const auto offerList = [&](const QString& page, const QString& part, const QString& words) {
            addResult(themeIcon("search"), words.arg(inQuotes(text)), {},
                      [=] { navigator->go({.page = page, .part = part, .search = text}); });
        };
        const auto finds = [&records](const QStringList& kinds) {
            return std::ranges::any_of(records,
                                       [&kinds](const Record& each) { return kinds.contains(each[field::kind]); });
        };
        if (finds({"workbook", "view", "datasource", "flow", "project"}) || records.isEmpty()) {
            offerList("content", "all",
                      records.isEmpty() ? tr("No item of this site matches %1")
                                        : tr("List all content that matches %1"));
        }
        if (finds({"database", "table", "column"})) {
            offerList("tables", {}, tr("List all tables and columns that match %1"));
        }
        if (finds({"user"})) {
            offerList("people", {}, tr("List all users that match %1"));
        }
    }
    if (m_waiting == nullptr) {
        addOtherSites();
    }
    m_results->setCurrentRow(std::clamp(row, 0, m_results->count() - 1));
    if (m_runWhenShown) {
        runCurrent();
    }
}

QList<std::pair<int, QAction*>> Palette::actionsFor(const QString& text) const {
    QList<std::pair<int, QAction*>> found;
    for (QAction* action : m_actions.all()) {
        const ActionSpec& spec = m_actions.specOf(action);
        // With nothing typed, it offers what can be done now.
        const int score = text.isEmpty()
                              ? (action->isEnabled() ? scoreOfAName : 0)
                              : commandScore(text, action->text().remove('&'), spec.place + ' ' + spec.about);
        if (score > 0 && action->isVisible() && spec.id != "palette") {
            found.append({score, action});
        }
    }
    // Among equals, what concerns the site comes before the window's own commands, such as Quit.
    std::ranges::stable_sort(found, std::greater(), [this](const std::pair<int, QAction*>& each) {
        return std::tuple(each.first, each.second->parent() != parentWidget()->window(), each.second->isEnabled());
    });
    return found;
}

void Palette::addCommand(QAction* action) {
    const ActionSpec& spec = m_actions.specOf(action);
    const QString name = action->text().replace("&&", "&");
    const QIcon icon = themeIcon(spec.icon.isEmpty() ? "command" : spec.icon);
    if (action->isEnabled()) {
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        addResult(icon, name, QStringList{spec.place, keys}.join("   ").trimmed(), [action] { action->trigger(); });
    } else if (!spec.needs.isEmpty()) {
        addResult(icon, name, tr("Asks for a %1").arg(namesOfKinds(spec.needs)), {});
        m_results->item(m_results->count() - 1)->setData(IdRole, spec.id);
    } else {
        const QString why =
            m_site.isWritable() ? tr("Not available here") : tr("Not available here, or on a read-only profile");
        addResult(icon, name, why,
                  [site = &m_site, text = name + ' ' + why + '.'] { site->report(Tone::Plain, text); });
        m_results->item(m_results->count() - 1)->setForeground(themeColour("muted"));
    }
    m_results->item(m_results->count() - 1)->setToolTip(plainToolTip(spec.about));
}

void Palette::askForItem(QAction* action) {
    m_waiting = action;
    m_runWhenShown = false;
    m_input->setPlaceholderText(tr("%1 Choose a %2").arg(action->text(), namesOfKinds(m_actions.specOf(action).needs)));
    m_input->clear();
    showResults({}, {});
    m_reloader.restart();
}

Palette::~Palette() {
    // Ending the search waits for the cache that is being opened, which may be in the middle of an upgrade.
    std::ignore = QtConcurrent::run(
        [last = std::make_shared<std::shared_ptr<SiteSearch>>(std::move(m_otherSites))] { last->reset(); });
}

void Palette::searchOtherSites() {
    const QString text = m_input->text().trimmed();
    if (m_waiting != nullptr || text.size() < 2 || isWebAddress(text) || text == m_elsewhere.first) {
        return;
    }
    auto* watcher = new QFutureWatcher<QList<SiteSearch::Hit>>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, text] {
        watcher->deleteLater();
        // A search that failed counts as cancelled.
        if (!watcher->isCanceled() && text == m_input->text().trimmed() && text != m_elsewhere.first) {
            m_elsewhere = {text, watcher->result()};
            addOtherSites();
        }
    });
    watcher->setFuture(m_otherSites->find(text, maxItemsElsewhere));
}

/// Adds the hits of other sites after the open site's rows, so that none of those rows moves.
void Palette::addOtherSites() {
    for (const auto& [site, item] : m_elsewhere.first == m_shownText ? m_elsewhere.second : QList<SiteSearch::Hit>()) {
        const auto open = [wanted = item.ref()](OpenSite&, Navigator& navigator, QWidget*) { navigator.open(wanted); };
        addResult(siteDot(site.profile.colour), item.name().simplified(),
                  site.profile.name + " · " + item.stream().singular +
                      (noteOn(item).isEmpty() ? QString() : " · " + noteOn(item)),
                  [sites = m_sites, other = site, open] { sites.open(other, open); });
    }
}

void Palette::addResult(const QIcon& icon, const QString& text, const QString& note, std::function<void()> run) {
    auto* item = new QListWidgetItem(icon, text, m_results);
    item->setData(noteRole, note);
    m_runs << std::move(run);
}

void Palette::runCurrent() {
    if (QAction* needy = m_actions.find(m_results->currentItem()->data(IdRole).toString())) {
        askForItem(needy);
        return;
    }
    // Run it after the palette has closed, so that the focus is back where the action expects it.
    QTimer::singleShot(0, parent(), m_runs[m_results->currentRow()]);
    m_runWhenShown = false;
    close();
}

} // namespace tw
