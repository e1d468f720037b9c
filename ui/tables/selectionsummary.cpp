#include "ui/tables/selectionsummary.h"

#include "models/display.h"
#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/domain/field.h"
#include "ui/kit/basics.h"

#include <QFormLayout>

namespace tw {
namespace {

/// "Finance (12), Sales (3) and 4 more", with the most frequent first.
QString mostFrequent(const QMap<QString, int>& counts) {
    QStringList values = counts.keys();
    std::ranges::stable_sort(values, std::greater(), [&counts](const QString& value) { return counts[value]; });
    for (QString& value : values) {
        value = QString("%1 (%2)").arg(shortened(value, 40), QLocale().toString(counts[value]));
    }
    return someOf(values, 4);
}

} // namespace

SelectionSummary::SelectionSummary(OpenSite& site)
    : m_title(wrappedLabel({}, "title")), m_facts(new QFormLayout), m_reloader(site, [this]() -> Reloader::Read {
          return [this, keys = m_keys](Database& database) -> Reloader::Apply {
              return [this, facts = factsOf(recordsAt(database, keys))] { present(facts); };
          };
      }) {
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    m_facts->setRowWrapPolicy(QFormLayout::WrapAllRows);
    m_facts->setVerticalSpacing(4);
    QVBoxLayout* layout = column(nullptr, {m_title});
    layout->addLayout(m_facts);
    layout->addStretch();
    layout->setSpacing(10);
    layout->setContentsMargins(16, 12, 12, 12);
    setWidget(panel(layout, "sheet"));
    m_reloader.followVisibilityOf(this);
    setRows({});
}

void SelectionSummary::setRows(const QList<RowKey>& keys) {
    m_title->setText(keys.isEmpty() ? tr("Select a row to see its details.") : tr("%L1 selected").arg(keys.size()));
    restyle(m_title, "kind", keys.isEmpty() ? "muted" : "title");
    if (std::exchange(m_keys, keys) != keys) {
        present({});
        m_reloader.restart();
    }
}

SelectionSummary::Facts SelectionSummary::factsOf(const QList<Record>& records) {
    Facts facts;
    for (const QString& key : QStringList{field::kind, field::projectPath, field::ownerName, field::siteRole,
                                          field::status, field::tags, field::size, field::totalViewCount}) {
        const Column* described = nullptr;
        QMap<QString, int> counts;
        qint64 total = 0;
        int unknown = 0;
        for (const Record& record : records) {
            const Column* own = record.stream().column(key);
            if (own == nullptr || own->internal) {
                continue;
            }
            described = own;
            total += record.value(key).toLongLong();
            unknown += record.value(key).isNull() ? 1 : 0;
            for (const QString& text :
                 own->type == Type::List ? record.value(key).toStringList() : QStringList{displayText(record, *own)}) {
                ++counts[text];
            }
        }
        counts.remove({});
        if (described != nullptr && described->type == Type::Integer) {
            const QString sum = tr("%1 in total").arg(displayText(*described, total));
            const QString partSum = Tr::tr("At least %1; not known for %Ln item(s)", nullptr, unknown);
            facts.append({described->label, unknown == 0 ? sum : partSum.arg(displayText(*described, total))});
        } else if (!counts.isEmpty()) {
            facts.append({described->label, mostFrequent(counts)});
        }
    }
    return facts;
}

void SelectionSummary::present(const Facts& facts) {
    while (m_facts->rowCount() > 0) {
        m_facts->removeRow(0);
    }
    for (const auto& [label, text] : facts) {
        QLabel* value = wrappedLabel(text);
        value->setContentsMargins(0, 0, 0, 6);
        m_facts->addRow(plainLabel(label, "muted"), value);
    }
}

} // namespace tw
