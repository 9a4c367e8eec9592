posts.lead: "Questions about shooting, answered with data. The answer comes first and the method after."
posts.none: "There are no posts yet."
posts.category: "Category"
posts.all: "All"
