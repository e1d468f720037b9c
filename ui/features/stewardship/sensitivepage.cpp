#include "ui/features/stewardship/sensitivepage.h"

#include "services/operations/catalog/catalog.h"
#include "services/stewardship/exposure.h"
#include "ui/features/stewardship/classesdialog.h"
#include "ui/kit/commanddialog.h"
#include "ui/kit/manual.h"
#include "ui/plans/operationform.h"

#include <QComboBox>

namespace tw {
namespace {

void askToMark(OpenSite& site, const PolicyFile& policy, const QString& onlyClass, QWidget* parent) {
    Inputs fixed = policy.path().isEmpty() ? Inputs() : Inputs().setTexts(policyInput, {policy.path()});
    if (!onlyClass.isEmpty()) {
        fixed.set(input::sensitiveClass, onlyClass);
    }
    const QString title = onlyClass.isEmpty() ? Tr::tr("Mark all sensitive data")
                                              : Tr::tr("Mark the data of the class %1").arg(inQuotes(onlyClass));
    setManualPage(askForInputs(site, parent, catalog()["sensitive mark"], title, fixed), "stewardship.md#mark");
}

class SensitivePage : public QWidget {
public:
    SensitivePage(OpenSite& site, Tables& tables, PolicyFile& policy)
        : m_policy(policy), m_class(new QComboBox), m_tabs(tabBar("sensitiveTabs", Tr::tr("What to list"))),
          m_rows(tables.report(Tr::tr("Sensitive data"))), m_through(wrappedLabel()),
          m_people(tables.report(Tr::tr("People who can view it"), ReportView::Size::Compact)),
          m_reloader(site, [this]() -> Reloader::Read {
              return [this, read = m_policy.reader()](Database& database) -> Reloader::Apply {
                  return [this, names = sensitiveClassNames(database, read().sensitive)] { offerClasses(names); };
              };
          }) {
        m_class->setObjectName("sensitiveClass");
        m_class->setAccessibleName(Tr::tr("Class"));
        m_class->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_class->addItem(Tr::tr("All classes"));
        m_tabs->addTab(Tr::tr("Content"));
        m_tabs->addTab(Tr::tr("Columns"));
        m_rows->table().setObjectName("exposure");
        m_people->table().setObjectName("exposedTo");
        m_through->setContentsMargins(12, 8, 12, 0);
        QPushButton* edit = button("editClasses", Tr::tr("Edit classes…"));
        QToolButton* mark = m_rows->footer().addButton("markClass", Tr::tr("Mark all…"), "tag");
        mark->setEnabled(site.isWritable());
        const QToolButton* commands =
            m_rows->footer().addButton("questionCommand", Tr::tr("Command line…"), "terminal");
        QVBoxLayout* below = column(nullptr, {m_through, m_people});
        below->setStretch(1, 1);
        m_details = panel(below, "sheet");
        column(this, {panel(row({m_tabs, nullptr, m_class, edit}, {10, 6, 10, 0}), "sheet"),
                      tables.splitter("sensitive", Qt::Vertical)->withPanes(m_rows, m_details, {400, 230})})
            ->setStretch(1, 1);
        setFocusProxy(m_rows);
        m_reloader.followVisibilityOf(this);
        connect(edit, &QPushButton::clicked, this,
                [this, &site] { (new ClassesDialog(site, m_policy, this))->open(); });
        connect(mark, &QToolButton::clicked, this, [this, &site] { askToMark(site, m_policy, chosenClass(), this); });
        connect(commands, &QToolButton::clicked, this, [this, &site] {
            CommandLine line{listsColumns() ? "sensitive columns" : "sensitive exposure"};
            showCommands(
                this,
                site.withProfile({line.addOption("--class", chosenClass()).addOption("--policy", m_policy.path())}),
                false);
        });
        connect(&policy, &PolicyFile::changed, this, [this] {
            m_reloader.restart();
            showRows();
        });
        connect(m_class, &QComboBox::currentIndexChanged, this, &SensitivePage::showRows);
        connect(m_tabs, &QTabBar::currentChanged, this, &SensitivePage::showRows);
        connect(&m_rows->table(), &TableView::chosen, this, &SensitivePage::showPeople);
        showRows();
    }

private:
    QString chosenClass() const { return m_class->currentData().toString(); }
    bool listsColumns() const { return m_tabs->currentIndex() == 1; }

    void offerClasses(const QStringList& names) {
        for (int index = m_class->count() - 1; index > 0; --index) {
            if (!names.contains(m_class->itemData(index).toString())) {
                m_class->removeItem(index);
            }
        }
        for (const QString& name : names) {
            if (m_class->findData(name) < 0) {
                m_class->addItem(name, name);
            }
        }
    }

    void showRows() {
        m_rows->setSource(
            [read = m_policy.reader(), only = chosenClass(), ofColumns = listsColumns()](Database& database) {
                const SensitiveData found = traceSensitiveData(database, read().sensitive, only);
                return ofColumns ? sensitiveColumnsReport(found) : exposureReport(database, found);
            });
        showPeople();
    }

    void showPeople() {
        const TableView& table = m_rows->table();
        const QList<int> rows = table.selectedRowNumbers();
        const bool isOne = rows.size() == 1 && !listsColumns();
        m_details->setVisible(isOne);
        if (isOne) {
            m_through->setText(Tr::tr("How it gets there: %1").arg(table.cell(rows.first(), "through").toString()));
            m_people->setSource([id = table.cell(rows.first(), field::id).toString()](Database& database) {
                return exposedToReport(database, id);
            });
        }
    }

    PolicyFile& m_policy;
    QComboBox* m_class;
    QTabBar* m_tabs;
    ReportView* m_rows;
    QLabel* m_through;
    ReportView* m_people;
    QWidget* m_details = nullptr;
    Reloader m_reloader;
};

} // namespace

QWidget* makeSensitivePage(OpenSite& site, Tables& tables, PolicyFile& policy) {
    return new SensitivePage(site, tables, policy);
}

HandBuiltForms stewardshipForms(PolicyFile& policy) {
    return {{"markSensitive", [&policy](OpenSite& site, QWidget* parent, const QList<Record>&) {
                 askToMark(site, policy, {}, parent);
             }}};
}

} // namespace tw
