#include "ui/window/welcome.h"

#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"

namespace tw {

QWidget* makeWelcomePage(const Actions& actions) {
    QLabel* logo = plainLabel();
    logo->setPixmap(applicationIcon().pixmap(88));
    QPushButton* connectButton = button("welcomeConnect", Tr::tr("Connect to Tableau"), "primary");
    QPushButton* demoButton = button("welcomeDemo", Tr::tr("Explore the demo site"));
    for (const auto& [each, id] : {std::pair(connectButton, "connect"), std::pair(demoButton, "demo")}) {
        each->setMinimumSize(200, 38);
        QObject::connect(each, &QPushButton::clicked, actions.find(id), &QAction::trigger);
    }
    auto* layout = new QVBoxLayout;
    layout->setSpacing(12);
    layout->addStretch(2);
    for (QLabel* label :
         {logo, plainLabel("Tabwarden", "hero"),
          plainLabel(Tr::tr("Find anything on your Tableau site at once, and change it without fear."))}) {
        layout->addWidget(label, 0, Qt::AlignHCenter);
    }
    layout->addSpacing(14);
    layout->addLayout(row({nullptr, connectButton, demoButton, nullptr}));
    layout->addSpacing(14);
    layout->addWidget(
        plainLabel(
            Tr::tr("Connecting changes nothing. Every change is previewed first, and recorded in the plan history."),
            "muted"),
        0, Qt::AlignHCenter);
    layout->addWidget(
        plainLabel(Tr::tr("You can also drop a workbook file here to look inside it, or two files to compare them."),
                   "muted"),
        0, Qt::AlignHCenter);
    layout->addStretch(3);
    return panel(layout, "sheet");
}

} // namespace tw
