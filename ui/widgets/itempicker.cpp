#include "ui/widgets/itempicker.h"

#include "models/display.h"
#include "ui/theme/theme.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCompleter>

namespace tw {
namespace {

constexpr int maxOffered = 30;

QString labelOf(const Record& record) {
    for (const char* key : {"path", "full_name"}) {
        if (!record.text(key).isEmpty()) {
            return record.text(key).simplified();
        }
    }
    return record.name().simplified();
}

} // namespace

ItemPicker::ItemPicker(Site& site, const QStringList& streamNames, const QString& placeholder, QWidget* parent)
    : QLineEdit(parent), m_completer(new QCompleter(&m_choices, this)),
      m_icon(addAction(themeIcon("search"), LeadingPosition)),
      m_reloader(site, [this, offered = streams(streamNames)]() -> Reloader::Read {
          // Only the last part of a path is in the search index.
          const QString typed = isModified() ? text().trimmed() : QString();
          return [this, offered, typed](Database& database) -> Reloader::Apply {
              QList<Record> records =
                  typed.isEmpty() ? QList<Record>()
                                  : selectRecords(database, {.streams = offered, .search = typed, .limit = maxOffered});
              if (const QString last = typed.section(QRegularExpression("[./]"), -1);
                  records.isEmpty() && last != typed && !last.isEmpty()) {
                  records = selectRecords(database, {.streams = offered, .search = last, .limit = 3000});
                  records.removeIf(
                      [&](const Record& record) { return !labelOf(record).contains(typed, Qt::CaseInsensitive); });
              }
              return [this, records] { offer(records.mid(0, maxOffered)); };
          };
      }) {
    setPlaceholderText(placeholder);
    setAccessibleName(placeholder);
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(14);
    m_completer->popup()->setObjectName("completions");
    m_completer->popup()->setIconSize({16, 16});
    connect(this, &QLineEdit::textEdited, this, [this] { m_reloader.restart(); });
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::activated), this, [this](const QModelIndex& index) {
        if (const Record record = m_offered.value(index.row()); !record.isNull()) {
            setItem(record);
            emit picked(record.ref());
        }
    });
}

void ItemPicker::setItem(const Record& record) {
    setText(labelOf(record));
    setCursorPosition(0);
    m_icon->setIcon(record.isNull() ? themeIcon("search") : itemIcon(lookOf(record.text("kind")).icon));
}

void ItemPicker::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    if (!isModified()) {
        QTimer::singleShot(0, this, [this] {
            if (!isModified()) {
                selectAll();
            }
        });
    }
}

void ItemPicker::offer(const QList<Record>& records) {
    if (std::ranges::equal(records, m_offered, {}, &Record::id, &Record::id) && m_completer->popup()->isVisible()) {
        return;
    }
    m_offered = records;
    m_choices.clear();
    for (const Record& record : records) {
        m_choices.appendRow(new QStandardItem(itemIcon(lookOf(record.text("kind")).icon),
                                              labelOf(record) + "  ·  " + kindLabel(record.text("kind"))));
    }
    if (records.isEmpty() || !hasFocus()) {
        m_completer->popup()->hide();
        return;
    }
    m_completer->complete();
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

} // namespace tw
