#include "ui/forms/itempicker.h"

#include "models/display.h"
#include "services/core/text.h"
#include "ui/kit/theme.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCompleter>
#include <QFocusEvent>
#include <QRegularExpression>

namespace tw {
namespace {

constexpr int maxOffered = 30;

QString labelOf(const Record& record) {
    for (const Field<QString> key : {field::path, field::fullName}) {
        if (!record[key].isEmpty()) {
            return record[key].simplified();
        }
    }
    return record.name().simplified();
}

QList<Record> matchesOf(Database& database, const QList<const Stream*>& offered, const QString& typed) {
    QList<Record> records;
    // Only the last part of a path is in the search index.
    if (const QString last = typed.section(QRegularExpression("[./]"), -1); last != typed && !last.isEmpty()) {
        records = selectRecords(database, {.streams = offered, .search = last, .limit = 3000, .topHitsOnly = true});
        records.removeIf([&](const Record& record) { return !labelOf(record).contains(typed, Qt::CaseInsensitive); });
    }
    if (records.isEmpty() && !typed.isEmpty()) {
        records =
            selectRecords(database, {.streams = offered, .search = typed, .limit = maxOffered, .topHitsOnly = true});
    }
    if (offered.contains(&stream(Kind::LineageNode)) && typed.size() >= 3) {
        // A column's name is repeated by so many fields that they would fill the list.
        Query query =
            queryOf(Kind::LineageNode, {{{field::kind}, Filter::Test::OneOf, QStringList{"table", "column"}}});
        query.search = typed;
        query.limit = maxOffered / 2;
        const QList<Record> assets = selectRecords(database, query);
        records.removeIf([ids = idsOf(assets)](const Record& record) { return ids.contains(record.id()); });
        records = records.mid(0, maxOffered - assets.size()) + assets;
    }
    // Among items with exactly the typed name, a field is the least likely, and the one nearest the top of the tree the
    // likeliest. A match in another text, such as custom SQL, comes after the matches in a name.
    std::ranges::stable_sort(records, {}, [wanted = folded(typed)](const Record& record) {
        const bool isExact = folded(record.name()) == wanted;
        return std::tuple(!isExact, isExact && record[field::kind] == u"field", isExact ? labelOf(record).size() : 0,
                          !folded(record.name()).contains(wanted) && !folded(record[field::fullName]).contains(wanted));
    });
    return records.mid(0, maxOffered);
}

} // namespace

ItemPicker::ItemPicker(Site& site, const Kinds& kinds, const QString& placeholder, QWidget* parent)
    : QLineEdit(parent), m_completer(new QCompleter(&m_choices, this)),
      m_icon(addAction(themeIcon("search"), LeadingPosition)),
      m_reloader(site, [this, offered = streams(kinds)]() -> Reloader::Read {
          const QString typed = isModified() ? text().trimmed() : QString();
          return [this, offered, typed](Database& database) -> Reloader::Apply {
              return [this, records = matchesOf(database, offered, typed)] { offer(records); };
          };
      }) {
    setPlaceholderText(placeholder);
    setAccessibleName(placeholder);
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(14);
    m_completer->setWrapAround(false);
    m_completer->popup()->setObjectName("completions");
    m_completer->popup()->setIconSize({16, 16});
    connect(this, &QLineEdit::textEdited, this, [this] {
        m_item = {};
        m_reloader.restart();
    });
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::activated), this, [this](const QModelIndex& index) {
        if (const Record record = m_offered.value(index.row()); !record.isNull()) {
            setItem(record);
            emit picked(record.ref());
        }
    });
}

void ItemPicker::setItem(const Record& record) {
    m_item = record;
    setText(labelOf(record));
    setCursorPosition(0);
    m_icon->setIcon(record.isNull() ? themeIcon("search") : itemIcon(lookOf(record[field::kind]).icon));
}

void ItemPicker::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    if (!isModified()) {
        QTimer::singleShot(0, this, [this] {
            if (!isModified() && hasFocus()) {
                selectAll();
            }
        });
    }
}

void ItemPicker::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (!m_item.isNull() || event->reason() == Qt::PopupFocusReason) {
        return;
    }
    // Leaving the field chooses the one item that has exactly the typed name.
    QList<Record> exact = m_offered;
    exact.removeIf([typed = folded(text().trimmed())](const Record& each) { return folded(labelOf(each)) != typed; });
    if (exact.size() == 1) {
        setItem(exact.first());
        emit picked(exact.first().ref());
    }
}

void ItemPicker::offer(const QList<Record>& records) {
    if (std::ranges::equal(records, m_offered, {}, &Record::id, &Record::id) && m_completer->popup()->isVisible()) {
        return;
    }
    m_offered = records;
    m_choices.clear();
    for (const Record& record : records) {
        m_choices.appendRow(
            new QStandardItem(itemIcon(lookOf(record[field::kind]).icon),
                              labelOf(record) + "  ·  " +
                                  (record[field::kind] == "user" ? record.name() : kindLabel(record[field::kind]))));
    }
    if (records.isEmpty()) {
        m_choices.appendRow(new QStandardItem(tr("No item matches that name")));
    }
    if (!isModified() || text().isEmpty() || !hasFocus()) {
        m_completer->popup()->hide();
        return;
    }
    m_completer->complete();
    m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

} // namespace tw
