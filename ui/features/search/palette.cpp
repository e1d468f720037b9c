#include "ui/features/search/palette.h"

#include "services/core/text.h"
#include "services/site/address.h"
#include "ui/kit/basics.h"
#include "ui/kit/sitemark.h"
#include "ui/kit/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace tw {
namespace {

constexpr int maxItems = 40;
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

QString noteOn(const Record& record) {
    QStringList parts{kindLabel(record[field::kind]),
                      record.stream().fetcher == Fetcher::Lineage ? record[field::path] : QString(),
                      record[field::projectPath], record[field::workbookName], record[field::fullName]};
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace

Palette::Palette(OpenSite& site, Sites sites, Actions& actions, Navigator& navigator, QWidget* parent)
    : QDialog(parent, Qt::Popup), m_sites(std::move(sites)), m_actions(actions), m_navigator(navigator),
      m_input(lineEdit("paletteInput", tr("Search for anything, or paste a Tableau address"))),
      m_results(new QListWidget),
      m_reloader(site,
                 [this, connection = site.connection()]() -> Reloader::Read {
                     return [this, connection,
                             text = m_input->text().trimmed()](Database& database) -> Reloader::Apply {
                         if (isWebAddress(text)) {
                             try {
                                 return [this, text, item = itemAtAddress(database, connection, text)] {
                                     showResults(text, {item});
                                 };
                             } catch (const Error& error) {
                                 return [this, text, problem = error.message()] { showResults(text, {}, problem); };
                             }
                         }
                         return [this, text,
                                 records = text.isEmpty() ? QList<Record>() : quickSearch(database, text, maxItems)] {
                             showResults(text, records);
                         };
                     };
                 }),
      m_otherSites([all = m_sites.all, open = knownSiteOf(site)] {
          QList<KnownSite> others = all();
          others.removeAll(open);
          return others;
      }) {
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
    // What concerns the site comes before the window's own, such as Quit.
    QList<QAction*> actions = m_actions.all();
    std::ranges::stable_partition(
        actions, [this](const QAction* action) { return action->parent() != parentWidget()->window(); });
    for (QAction* action : actions) {
        const QString name = action->text().remove('&');
        if (action->isEnabled() && action->objectName() != "palette" &&
            (' ' + folded(name)).contains(' ' + folded(text))) {
            addResult(themeIcon("command"), name, action->shortcut().toString(QKeySequence::NativeText),
                      [action] { action->trigger(); });
        }
    }
    Navigator* navigator = &m_navigator;
    for (const Record& record : records) {
        addResult(itemIcon(lookOf(record[field::kind]).icon), record.name().simplified(), noteOn(record),
                  [navigator, item = record.ref()] { navigator->open(item); });
    }
    if (!problem.isEmpty()) {
        m_runWhenShown = false;
        addResult(themeIcon("exclamation-triangle", "warning"), problem, {}, [] {});
    } else if (!text.isEmpty() && !isWebAddress(text)) {
        addResult(themeIcon("search"),
                  (records.isEmpty() ? tr("No item of this site holds %1") : tr("List all content that holds %1"))
                      .arg(inQuotes(text)),
                  {}, [navigator, text] { navigator->go({.workspace = "content", .section = "all", .search = text}); });
    }
    addOtherSites();
    m_results->setCurrentRow(std::clamp(row, 0, m_results->count() - 1));
    if (m_runWhenShown) {
        runCurrent();
    }
}

void Palette::searchOtherSites() {
    const QString text = m_input->text().trimmed();
    if (text.size() < 2 || isWebAddress(text) || text == m_elsewhere.first) {
        return;
    }
    m_otherSites.find(text, maxItemsElsewhere).then(this, [this, text](const QList<SiteSearch::Hit>& hits) {
        if (text == m_input->text().trimmed() && text != m_elsewhere.first) {
            m_elsewhere = {text, hits};
            addOtherSites();
        }
    });
}

/// After the open site's rows, so that none of those moves.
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
    // Afterwards, so that the focus is back where the action expects it.
    QTimer::singleShot(0, parent(), m_runs[m_results->currentRow()]);
    m_runWhenShown = false;
    close();
}

} // namespace tw
