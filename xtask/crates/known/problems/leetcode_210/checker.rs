/// Any order that takes each course after its prerequisites is right.
pub fn check(
    num_courses: i32,
    prerequisites: Vec<Vec<usize>>,
    answer: Vec<i32>,
    expected: Vec<i32>,
) -> Result<(), String> {
    if answer.is_empty() && expected.is_empty() {
        return Ok(());
    }
    if answer.is_empty() {
        return Err("it gives no order, though there is one".into());
    }
    let mut courses = answer.clone();
    courses.sort();
    if !courses.into_iter().eq(0..num_courses) {
        return Err("the order does not have each course exactly once".into());
    }
    let mut place = vec![0; answer.len()];
    for (index, &course) in answer.iter().enumerate() {
        place[course as usize] = index;
    }
    for pair in prerequisites {
        let (course, prerequisite) = (pair[0], pair[1]);
        if place[course] < place[prerequisite] {
            return Err(format!("course {course} comes before its prerequisite {prerequisite}"));
        }
    }
    Ok(())
}
