#include "ui/tables/filterbar.h"

#include "services/access/model.h"
#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"
#include "ui/tables/savedfilters.h"

#include <QAbstractItemView>
#include <QEvent>

namespace tw {

/// The values that one column has, read when the list is about to be used.
class FilterBar::Facet : public QComboBox {
public:
    Facet(OpenSite& site, QString key) : m_site(site), m_key(std::move(key)) { setObjectName("filter:" + m_key); }

    void setStreams(const QList<const Stream*>& streams) {
        m_streams = streams;
        m_column = nullptr;
        for (const Stream* each : streams) {
            m_column = m_column != nullptr ? m_column : each->column(m_key);
        }
        clear();
        setVisible(m_column != nullptr);
        if (m_column != nullptr) {
            addItem(m_column->label);
            setAccessibleName(tr("Filter by %1").arg(m_column->label));
        }
    }

    std::optional<Filter> filter() const {
        if (currentIndex() <= 0) {
            return std::nullopt;
        }
        return Filter{
            {m_column->linkColumn.isEmpty() ? m_key : m_column->linkColumn}, Filter::Test::Equals, currentData()};
    }

    void showPopup() override {
        m_site.read(
            this, [streams = m_streams, key = m_key](Database& database) { return choicesOf(database, streams, key); },
            [this, streams = m_streams](const QList<Choice>& choices) {
                if (streams == m_streams) {
                    fill(choices);
                    QComboBox::showPopup();
                }
            });
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (count() == 1 && event->key() == Qt::Key_Down) {
            showPopup();
        } else {
            QComboBox::keyPressEvent(event);
        }
    }

private:
    void fill(const QList<Choice>& choices) {
        const QSignalBlocker quiet(this);
        const Choice chosen{currentData().toString(), currentText()};
        const bool hadChoice = currentIndex() > 0;
        clear();
        addItem(m_column->label);
        for (const Choice& choice : choices) {
            addItem(m_column->type == Type::Text && m_column->linkColumn.isEmpty() ? sentenceCase(choice.label)
                                                                                   : choice.label,
                    choice.value);
        }
        if (hadChoice && findData(chosen.value) < 0) {
            addItem(chosen.label, chosen.value);
        }
        setCurrentIndex(hadChoice ? findData(chosen.value) : 0);
    }

    OpenSite& m_site;
    QString m_key;
    QList<const Stream*> m_streams;
    const Column* m_column = nullptr;
};

FilterBar::FilterBar(OpenSite& site, QSettings& settings)
    : m_search(lineEdit("filter", tr("Filter"))), m_saved(new SavedFilters(settings, site.profile().id, *this)),
      m_rows(row({m_search}, {10, 8, 10, 6})), m_boxes(row({})) {
    m_search->setAccessibleName(tr("Filter by text"));
    m_search->setClearButtonEnabled(true);
    m_search->addAction(themeIcon("search"), QLineEdit::LeadingPosition);
    leadToRows(m_search, [this] { emit rowsWanted(); });
    connect(m_search, &QLineEdit::textChanged, this, &FilterBar::changed);
    m_rows->addLayout(m_boxes);
    m_rows->setStretch(0, 1);
    setLayout(m_rows);
    // What is in it must not widen the window.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFocusProxy(m_search);

    m_kind = addBox(new QComboBox, "filter:streams");
    m_kind->setMinimumContentsLength(10);
    m_kind->setAccessibleName(tr("Filter by kind"));
    for (const char* key : {"owner_name", "tags", "site_role", "status", "change", "type", "flag"}) {
        m_facets << new Facet(site, key);
        addBox(m_facets.last(), m_facets.last()->objectName());
    }
    m_date = addBox(new QComboBox, "filter:date");
    m_date->setAccessibleName(tr("Filter by date"));
    m_boxes->addWidget(m_saved);
}

bool FilterBar::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        constexpr int roomForText = 150;
        const bool fitsOneRow = width() >= roomForText + m_boxes->sizeHint().width();
        m_rows->setDirection(fitsOneRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    }
    return QWidget::event(event);
}

QComboBox* FilterBar::addBox(QComboBox* box, const QString& name) {
    box->setObjectName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(7);
    box->setMinimumWidth(56);
    box->setMaxVisibleItems(18);
    box->view()->setMinimumWidth(220);
    m_boxes->addWidget(box);
    connect(box, &QComboBox::currentIndexChanged, this, [this, box](int index) {
        restyle(box, "active", index > 0);
        emit changed();
    });
    return box;
}

void FilterBar::setStreams(const QList<const Stream*>& streams) {
    const QSignalBlocker quiet(this);
    m_search->clear();
    m_saved->setTable(streams.first()->name);
    m_kind->clear();
    m_kind->addItem(tr("Kind"));
    for (const Stream* each : streams) {
        m_kind->addItem(itemIcon(each->icon), each->plural, each->name);
    }
    m_kind->setVisible(streams.size() > 1);
    for (Facet* facet : m_facets) {
        facet->setStreams(streams.size() > 1 && facet->objectName() == "filter:type" ? QList<const Stream*>()
                                                                                     : streams);
    }

    const QList<Column>& columns = streams.first()->columns;
    const auto date = std::ranges::find_if(
        columns, [](const Column& each) { return each.shown && each.type == Type::Time && each.key != "next_run_at"; });
    m_date->clear();
    m_date->setVisible(date != columns.end());
    if (date != columns.end()) {
        m_dateKey = date->key;
        m_date->addItem(date->label);
        for (const int days : {1, 7, 30, 90}) {
            m_date->addItem(days == 1 ? tr("Last 24 hours") : Tr::tr("Last %Ln day(s)", nullptr, days), days);
        }
        m_date->addItem(tr("Over 90 days ago"), -90);
        m_date->addItem(tr("Over a year ago"), -365);
        m_date->addItem(tr("No date"), 0);
    }
}

void FilterBar::clear() {
    m_search->clear();
    for (QComboBox* box : findChildren<QComboBox*>()) {
        box->setCurrentIndex(0);
    }
}

bool FilterBar::isFiltering() const {
    return !m_search->text().isEmpty() || std::ranges::any_of(findChildren<QComboBox*>(), [](const QComboBox* box) {
        return box->currentIndex() > 0;
    });
}

QVariantMap FilterBar::state() const {
    QVariantMap state{{"text", m_search->text()}};
    for (const QComboBox* box : findChildren<QComboBox*>()) {
        if (box->currentIndex() > 0) {
            state[box->objectName()] = QVariantList{box->currentText(), box->currentData()};
        }
    }
    return state;
}

void FilterBar::restore(const QVariantMap& state) {
    m_search->setText(state["text"].toString());
    for (QComboBox* box : findChildren<QComboBox*>()) {
        const QVariantList choice = state[box->objectName()].toList();
        if (choice.size() == 2 && box->findData(choice[1]) < 0) {
            box->addItem(choice[0].toString(), choice[1]);
        }
        box->setCurrentIndex(choice.size() == 2 ? box->findData(choice[1]) : 0);
    }
}

Query FilterBar::narrowed(Query query) const {
    query.search = m_search->text().trimmed();
    if (m_kind->currentIndex() > 0) {
        query.streams = {findStream(m_kind->currentData().toString())};
    }
    for (const Facet* facet : m_facets) {
        if (const std::optional<Filter> filter = facet->filter()) {
            query.filters << *filter;
        }
    }
    if (m_date->currentIndex() > 0) {
        const int days = m_date->currentData().toInt();
        const Filter::Test test =
            days == 0 ? Filter::Test::IsNull : (days > 0 ? Filter::Test::AtLeast : Filter::Test::Before);
        query.filters.append({{m_dateKey}, test, isoTime(QDateTime::currentDateTimeUtc().addDays(-std::abs(days)))});
    }
    return query;
}

} // namespace tw
